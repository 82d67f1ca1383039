"""Pictures of text: PNG, JPEG, and TIFF with any number of pages."""

import io
import warnings
from collections.abc import Sequence

from PIL import Image, ImageOps

from knowledge.readers import ocr
from knowledge.readers.limits import MAX_MEGAPIXELS, MAX_SCANS, TooLarge
from knowledge.readers.source import SourceFile
from knowledge.readers.text import blocks_of
from knowledge.sections import Refused, Section

TOO_MANY_PIXELS = f"has more than {MAX_MEGAPIXELS} million pixels; scale it down"

_SMALL = 1200  # pixels along the longer side. Tesseract misreads letters as small as a screenshot's.


def read_picture(source: SourceFile) -> list[Section]:
    with open_picture(source.data) as picture:
        if not ocr.languages():
            raise Refused(f"has no text: it is {ocr.why_unread()}")
        count = _page_count(picture)
        source.allowances.scans.spend(count)
        sections, unread = [], []
        for number in range(1, count + 1):
            source.notes.progress(f"OCR of page {number} of {count}")
            picture.seek(number - 1)
            if blocks := blocks_of(ocr.paragraphs_in(_prepared(picture), source.language)):
                sections.append(Section(tuple(blocks), locator=f"p. {number}" if count > 1 else ""))
            else:
                unread.append(number)
    if not sections:
        raise Refused(f"has no text: it is {ocr.why_unread()}")
    source.notes.omit("Page", unread, ocr.why_unread())
    return sections


def picture_paragraphs(data: bytes, language: str) -> list[str]:
    with open_picture(data) as picture:
        return ocr.paragraphs_in(_prepared(picture), language)


def open_picture(data: bytes, formats: Sequence[str] = ("PNG", "JPEG", "TIFF")) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own warning about size, which is checked below
            picture = Image.open(io.BytesIO(data), formats=list(formats))
    except Image.DecompressionBombError as error:
        raise TooLarge(TOO_MANY_PIXELS) from error
    _check_pixels(picture)
    return picture


def _page_count(picture: Image.Image) -> int:
    """Counted no further than the limit. The further frames of a PNG or JPEG are animation or previews."""
    count = 1
    while picture.format == "TIFF" and count <= MAX_SCANS:
        try:
            picture.seek(count)
        except EOFError:
            break
        _check_pixels(picture)
        count += 1
    return count


def _check_pixels(picture: Image.Image) -> None:
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise TooLarge(TOO_MANY_PIXELS)


def _prepared(picture: Image.Image) -> Image.Image:
    """Upright, grey, on white, and large enough."""
    upright = in_eight_bits(ImageOps.exif_transpose(picture))
    page = upright.convert("L") if not upright.has_transparency_data else _on_white(upright.convert("RGBA"))
    return ImageOps.scale(page, 2) if max(page.size) < _SMALL else page


def in_eight_bits(picture: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey instead of scaling it."""
    return picture.convert("I").point(lambda value: value / 256) if picture.mode.startswith("I;16") else picture


def _on_white(picture: Image.Image) -> Image.Image:
    page = Image.new("L", picture.size, "white")
    page.paste(picture.convert("L"), mask=picture.getchannel("A"))
    return page
