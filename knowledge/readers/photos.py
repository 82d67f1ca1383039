"""A photo or screenshot as a small, upright JPEG that says nothing of where or with what it was taken."""

import io
import threading
from math import sqrt

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps

from knowledge.readers.pictures import in_eight_bits, open_picture

_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
_PIXELS_KEPT = 5_000_000  # by area, so that a long screenshot stays legible
_LONGEST_SIDE = 8000  # providers refuse more
_DECODING = threading.Semaphore(2)  # each may take hundreds of megabytes

register_heif_opener(thumbnails=False)


def plain_photo(data: bytes) -> bytes:
    with _DECODING, open_picture(data, _FORMATS) as original:
        scale = min(1, sqrt(_PIXELS_KEPT / (original.width * original.height)), _LONGEST_SIDE / max(original.size))
        size = max(1, int(original.width * scale)), max(1, int(original.height * scale))
        original.draft(None, size)
        small = in_eight_bits(original).convert("RGBA").resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    upright = ImageOps.exif_transpose(small)
    photo = Image.new("RGB", upright.size, "white")  # a new picture has none of the old one's metadata
    photo.paste(upright, mask=upright)
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=88)
    return file.getvalue()
