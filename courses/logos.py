"""An institution's logo. Only its pixels are kept, so nothing else in an uploaded file reaches a browser."""

import hashlib
from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files import File
from PIL import Image, ImageOps

from courses.models import Logo, Site

MAX_MEGABYTES = 2
MAX_MEGAPIXELS = 16
KEPT_SIZE = (448, 128)  # twice the largest that the chat shows


def redrawn(upload: "File[bytes]") -> bytes:
    """The picture as a small WebP file, without its transparent margins."""
    if upload.size > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(f"This file is over {MAX_MEGABYTES} MB. Save the logo at a smaller size.")
    too_large = ValidationError(f"This picture is over {MAX_MEGAPIXELS} megapixels. Save it at a smaller size.")
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"]) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):  # Pillow's decoders raise all three for a damaged file
        raise ValidationError("This is not a whole PNG, JPEG, WebP or GIF picture. Export an SVG as PNG.") from None
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(KEPT_SIZE)
    webp = BytesIO()
    picture.save(webp, "WEBP", quality=90)
    return webp.getvalue()


def set_logo(site: Site, webp: bytes) -> None:
    Logo.objects.update_or_create(site=site, defaults={"webp": webp, "digest": hashlib.sha256(webp).hexdigest()[:16]})
