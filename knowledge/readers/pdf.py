"""PDF. A file holds only placed lines, so paragraphs and headings are told from their size and spacing."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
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


def read_pdf(source: SourceFile) -> list[Section]:
    pages = _without_furniture(_pages(source))
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    if not sizes:
        raise Refused("has no text; if it is a scan, run it through OCR first")
    paragraphs = [_paragraphs(page) for page in pages]
    for page, following in pairwise(paragraphs):
        _finish_sentence(page, following)
    return _sections(paragraphs, body_size=sizes.most_common(1)[0][0])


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
            # The smaller end: a large initial or bullet does not make a heading.
            size, baseline = min(_measure(text_page, match.start()), _measure(text_page, last))
            lines.append(Line(text, size, baseline))
    return lines


def _measure(text_page: pdfium.PdfTextPage, position: int) -> tuple[float, float]:
    """The size of a character as drawn, and the height of its baseline."""
    index = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text_page, position)
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(text_page, index, matrix)
    x, y = pdfium_c.c_double(), pdfium_c.c_double()
    pdfium_c.FPDFText_GetCharOrigin(text_page, index, x, y)
    return round(pdfium_c.FPDFText_GetFontSize(text_page, index) * abs(complex(matrix.c, matrix.d))), y.value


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
        wraps = (runs_on and (same_size or is_close)) or (was_full and same_size and is_close)
        if wraps and not LIST_MARKER.match(line.text):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [Line(" ".join(line.text for line in run), min(line.size for line in run), run[0].baseline) for run in runs]


def _finish_sentence(page: list[Line], following: list[Line]) -> None:
    """A sentence that runs over the end of a page belongs to the page where it starts."""
    if not page or not following:
        return
    last, first = page[-1], following[0]
    if last.size == first.size and first.text[0].islower() and not ends_sentence(last.text):
        ending, *rest = sentences(first.text)
        page[-1] = Line(f"{last.text} {ending}", last.size, last.baseline)
        following[:1] = [Line(" ".join(rest), first.size, first.baseline)] if rest else []


def _sections(pages: list[list[Line]], body_size: float) -> list[Section]:
    compounds = {word for page in pages for line in page for word in re.findall(r"\b\w+-\w+", line.text.lower())}
    trail = HeadingTrail()
    sections = []
    for number, page in enumerate(pages, start=1):
        runs: list[tuple[tuple[str, ...], list[str]]] = [(trail.headings, [])]
        for paragraph in page:
            text = _mend_words(paragraph.text, compounds)
            if paragraph.size >= 1.15 * body_size and len(text) <= 120 and not text.endswith("."):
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
