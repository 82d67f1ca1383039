"""Getting the lines of each page out of PDFium, and a picture of each page that is a scan."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from knowledge.readers import ocr
from knowledge.readers.limits import MAX_MEGAPIXELS, check_pages, check_text
from knowledge.readers.pdf.lines import Line, lines_of
from knowledge.readers.pictures import TOO_MANY_PIXELS
from knowledge.readers.source import SourceFile, locked
from knowledge.sections import Refused

_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_STAMP = 120  # characters: a scan may carry this much real text, such as the scanner's name
_OUTLINED_TEXT = 50  # shapes on a page without text, which may be letters turned into curves
_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 4200  # pixels


@contextmanager
def open_pdf(source: SourceFile) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM_LOCK:
            document = pdfium.PdfDocument(source.data, password=source.password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium_c.FPDF_ERR_PASSWORD:
            raise locked(source) from error
        raise Refused("is damaged, or is not a PDF") from error
    try:
        yield document
    finally:
        with _PDFIUM_LOCK:
            document.close()


def page_count(source: SourceFile) -> int:
    with open_pdf(source) as document, _PDFIUM_LOCK:
        return len(document)


def text_pages(document: pdfium.PdfDocument, source: SourceFile) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that are pictures."""
    pages: list[list[Line]] = []
    scans, damaged, characters = [], [], 0
    with _PDFIUM_LOCK:
        check_pages(count := len(document))
        # LaTeX names an author only when told to. Other programs name whoever is logged in.
        if "latex" in document.get_metadata_value("Creator").lower():
            source.notes.credit([document.get_metadata_value("Author")])
        for number in range(1, count + 1):
            if number % 100 == 0:
                source.notes.progress(f"Page {number} of {count}")
            try:
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text_page:
                    check_text(characters := characters + text_page.count_chars())
                    lines = lines_of(text_page)
                    scans += [number] if _is_picture(page, lines) else []
            except pdfium.PdfiumError:
                lines = []
                damaged.append(number)
            pages.append(lines)
    source.notes.omit("Page", damaged, "damaged")
    return pages, scans


def scanned_pages(document: pdfium.PdfDocument, numbers: list[int], source: SourceFile) -> dict[int, list[str]]:
    """The paragraphs of those that Tesseract could look at."""
    if not ocr.languages():
        source.notes.omit("Page", numbers, ocr.why_unread())
        return {}
    if source.most_scans is not None:
        source.notes.omit("Page", numbers[source.most_scans :], "past the limit on scanned pages")
        numbers = numbers[: source.most_scans]
    source.allowances.scans.spend(len(numbers))
    pages = {}
    for done, number in enumerate(numbers, start=1):
        source.notes.progress(f"OCR of page {number} ({done} of {len(numbers)})")
        try:
            pages[number] = ocr.paragraphs_in(_picture(document, number), source.language)
        except Refused as cause:
            source.notes.omissions.append(f"Page {number} {cause}.")
    return pages


def _is_picture(page: pdfium.PdfPage, lines: list[Line]) -> bool:
    if sum(len(line.text) for line in lines) > _STAMP:
        return False
    objects = list(page.get_objects())
    boxes = [each.get_bounds() for each in objects if each.type == pdfium_c.FPDF_PAGEOBJ_IMAGE]
    if not any(char.isalpha() for line in lines for char in line.text):
        return bool(boxes) or len(objects) >= _OUTLINED_TEXT
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > 0.4 * page.get_width() * page.get_height())


def _picture(document: pdfium.PdfDocument, number: int) -> Image.Image:
    with _PDFIUM_LOCK, closing(document[number - 1]) as page:
        sizes = [image.get_px_size() for image in page.get_objects(filter=[pdfium_c.FPDF_PAGEOBJ_IMAGE])]
        if any(width * height > MAX_MEGAPIXELS * 1_000_000 for width, height in sizes):
            raise Refused(TOO_MANY_PIXELS)
        scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale=scale, grayscale=True)) as bitmap:
            picture: Image.Image = bitmap.to_pil().copy()
    return picture
