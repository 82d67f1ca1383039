"""PDF. A file holds only placed lines, so paragraphs and headings are told from their size and spacing."""

import ctypes
import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowledge.readers.source import MAX_TEXT_MEGABYTES, SourceFile, tidy
from knowledge.readers.text import LIST_MARKER, blocks_of
from knowledge.sections import HeadingTrail, Refused, Section
from knowledge.sentences import ends_sentence, sentences

MAX_PAGES = 2000

_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_BREAK = "\ufffe"  # what PDFium puts for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"\b(\w+){_BREAK} ?(\w+)")
_LINE = re.compile(rf"[^\s][^\r\n{_BREAK}]*{_BREAK}?")
_PAGE_NUMBER = re.compile(r"(?:page |página |- )?\d{1,4}(?: ?(?:of|de|/) ?\d{1,4}| -)?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    baseline: float
    bold: bool


def read_pdf(source: SourceFile) -> list[Section]:
    pages = _without_furniture(_pages(source))
    styles: Counter[tuple[float, bool]] = Counter()
    for page in pages:
        for line in page:
            styles[line.size, line.bold] += len(line.text)
    if not styles:
        raise Refused("has no text; if it is a scan, run it through OCR first")
    paragraphs = [_paragraphs(page) for page in pages]
    for page, following in pairwise(paragraphs):
        _finish_sentence(page, following)
    return _sections(paragraphs, *styles.most_common(1)[0][0])


def _pages(source: SourceFile) -> list[list[Line]]:
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(source.data, password=source.password)) as document:
            if len(document) > MAX_PAGES:
                raise Refused(f"has more than {MAX_PAGES} pages; split it")
            pages, characters = [], 0
            for page in document:
                with closing(page), closing(page.get_textpage()) as text_page:
                    characters += text_page.count_chars()
                    if characters > MAX_TEXT_MEGABYTES * 1_000_000:
                        raise Refused(f"holds more than {MAX_TEXT_MEGABYTES} MB of text; split it")
                    pages.append(_lines(text_page))
            return pages
    except pdfium.PdfiumError as error:
        if error.err_code != pdfium_c.FPDF_ERR_PASSWORD:
            raise Refused("is damaged, or is not a PDF") from error
        advice = "the password is wrong" if source.password else "give its password with --password"
        raise Refused(f"is locked; {advice}") from error


def _lines(text_page: pdfium.PdfTextPage) -> list[Line]:
    lines = []
    for match in _LINE.finditer(text_page.get_text_range()):
        if text := " ".join(tidy(match[0]).split()):
            last = match.start() + len(match[0].rstrip()) - 1
            # Both ends count: a large initial or a bold first word does not make a heading.
            ends = _character(text_page, match.start()), _character(text_page, last)
            smaller = min(ends, key=lambda end: end.size)
            lines.append(replace(smaller, text=text, bold=all(end.bold for end in ends)))
    return lines


def _character(text_page: pdfium.PdfTextPage, position: int) -> Line:
    """How one character is drawn."""
    index = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text_page, position)
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(text_page, index, matrix)
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium_c.FPDFText_GetCharOrigin(text_page, index, x, y)
    font = ctypes.create_string_buffer(128)
    pdfium_c.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
    size = pdfium_c.FPDFText_GetFontSize(text_page, index) * abs(complex(matrix.c, matrix.d))
    return Line("", round(size), y.value, bold=b"bold" in font.value.lower())


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Leave out page numbers, and a running header or footer after its first appearance."""
    edges = [{*page[:1], *page[-1:]} if len(page) > 1 else set() for page in pages]
    repeats = Counter(line for edge in edges for line in edge)
    running = {line for line, count in repeats.items() if count >= max(3, len(pages) / 3)}
    seen: set[Line] = set()
    kept = []
    for page, edge in zip(pages, edges, strict=True):
        furniture = {line for line in edge if line in seen or _PAGE_NUMBER.fullmatch(line.text)}
        kept.append([line for line in page if line not in furniture])
        seen |= edge & running
    return kept


def _paragraphs(lines: list[Line]) -> list[Line]:
    """Join the lines that only wrap."""
    if not lines:
        return []
    drops = Counter(round(above.baseline - below.baseline) for above, below in pairwise(lines))
    spacing = min((drop for drop, count in drops.items() if drop > 0 and count >= len(lines) / 5), default=0)
    width = sorted(len(line.text) for line in lines)[len(lines) * 4 // 5]
    runs = [[lines[0]]]
    for above, line in pairwise(lines):
        runs_on = above.text.endswith(_BREAK) or (line.text[0].islower() and not ends_sentence(above.text))
        is_close = above.baseline - line.baseline <= 1.25 * max(spacing, 1.2 * line.size)
        was_full = len(above.text) + len(line.text.split()[0]) > 0.85 * width
        same_size = runs[-1][0].size < 1.15 * line.size and line.size < 1.15 * runs[-1][0].size
        wraps = (runs_on and (same_size or is_close)) or (
            was_full and same_size and is_close and above.bold == line.bold
        )
        if wraps and not LIST_MARKER.match(line.text) and not (_is_table_row(above) and _is_table_row(line)):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [_joined(run) for run in runs]


def _joined(lines: list[Line]) -> Line:
    text = " ".join(line.text for line in lines)
    return Line(text, min(line.size for line in lines), lines[0].baseline, all(line.bold for line in lines))


def _is_table_row(line: Line) -> bool:
    cells = line.text.split()
    return 3 * sum(cell.lstrip("$(-")[:1].isdigit() for cell in cells) >= len(cells)


def _finish_sentence(page: list[Line], following: list[Line]) -> None:
    """A sentence that runs over the end of a page belongs to the page where it starts."""
    if not page or not following:
        return
    last, first = page[-1], following[0]
    if last.size == first.size and first.text[0].islower() and not ends_sentence(last.text):
        ending, *rest = sentences(first.text)
        page[-1] = replace(last, text=f"{last.text} {ending}")
        following[:1] = [replace(first, text=" ".join(rest))] if rest else []


def _sections(pages: list[list[Line]], body_size: float, body_is_bold: bool) -> list[Section]:
    compounds = {word for page in pages for line in page for word in re.findall(r"\b\w+-\w+", line.text.lower())}
    trail = HeadingTrail()
    sections = []
    for number, page in enumerate(pages, start=1):
        runs: list[tuple[tuple[str, ...], list[str]]] = [(trail.headings, [])]
        for paragraph in page:
            text = _mend_words(paragraph.text, compounds)
            is_bolder = paragraph.bold and not body_is_bold and paragraph.size >= body_size
            if (is_bolder or paragraph.size >= 1.15 * body_size) and len(text) <= 120 and not text.endswith("."):
                trail.enter(-paragraph.size, text)
                runs.append((trail.headings, []))
            else:
                runs[-1][1].append(text)
        sections += [Section(tuple(blocks_of(texts)), headings, f"p. {number}") for headings, texts in runs]
    return [section for section in sections if section.blocks or section.headings]


def _mend_words(text: str, compounds: set[str]) -> str:
    """Undo hyphenation, but keep the hyphen of a word that has one elsewhere, such as "break-even"."""

    def mend(match: re.Match[str]) -> str:
        hyphenated = f"{match[1]}-{match[2]}"
        return hyphenated if hyphenated.lower() in compounds or not match[2].islower() else match[1] + match[2]

    return _BROKEN_WORD.sub(mend, text).replace(_BREAK, "-")
