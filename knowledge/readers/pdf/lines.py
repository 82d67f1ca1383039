"""The lines of a page, with where and how they are drawn."""

import ctypes
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowledge.readers.source import one_line
from knowledge.readers.text import LIST_MARKER
from knowledge.sections import Kind

BREAK = "\ufffe"  # what PDFium puts for a hyphen at the end of a line

_LINE = re.compile(rf"[^\s][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"\S+")
_MONOSPACED = re.compile(rb"mono(?!type)|courier|consol|menlo|monaco|cmtt|sftt|typewriter", re.IGNORECASE)
_GUTTER = 0.9  # of the font's size: wider than the space between words
_GUTTER_OF_FIGURES = 0.45


class Span(NamedTuple):
    """Words with no wide gap between them: a table's cell, or one column's share of a line."""

    text: str
    left: float
    right: float


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    baseline: float
    bold: bool
    spans: tuple[Span, ...] = field(default=(), compare=False)
    kind: Kind = Kind.PROSE

    @property
    def left(self) -> float:
        return self.spans[0].left

    @property
    def right(self) -> float:
        return self.spans[-1].right


class _Style(NamedTuple):
    size: float
    baseline: float
    bold: bool
    monospaced: bool
    direction: complex  # in which the text runs, for a page that is turned


def lines_of(text_page: pdfium.PdfTextPage) -> list[Line]:
    """In the order in which they are drawn."""
    lines: list[Line] = []
    pieces: list[list[Span]] = []
    text = text_page.get_text_range()
    for match in _LINE.finditer(text):
        found = list(_WORD.finditer(text, *match.span()))
        # Both ends count: a large initial or a bold first word does not make a heading.
        first, last = _style(text_page, match.start()), _style(text_page, found[-1].end() - 1)
        words = [word for each in found for word in _words(text_page, each, first) if word.text]
        if not words:
            continue
        kind = Kind.CODE if first.monospaced and last.monospaced else Kind.PROSE
        line = Line("", min(first.size, last.size), first.baseline, first.bold and last.bold, kind=kind)
        if lines and _continues(lines[-1], pieces[-1][-1], line, words[0]):
            _extend(pieces[-1], words, lines[-1], is_raised=line.baseline > lines[-1].baseline + 0.2 * lines[-1].size)
            lines[-1] = replace(lines[-1], size=max(lines[-1].size, line.size), bold=lines[-1].bold and line.bold)
        else:
            lines.append(line)
            pieces.append(words)
    return [_with_spans(line, words) for line, words in zip(lines, pieces, strict=True)]


def _continues(line: Line, last_word: Span, following: Line, first_word: Span) -> bool:
    """PDFium starts a new line after a superscript, and at some cells."""
    is_level = abs(line.baseline - following.baseline) < 0.5 * min(line.size, following.size)
    return is_level and first_word.left >= last_word.right - 1 and not last_word.text.endswith(BREAK)


def _extend(words: list[Span], more: list[Span], line: Line, *, is_raised: bool) -> None:
    last, first = words[-1], more[0]
    if first.left - last.right < 0.15 * line.size:
        words[-1:] = [Span(last.text + "^" * is_raised + first.text, last.left, first.right), *more[1:]]
    else:
        words += more


def _with_spans(line: Line, words: list[Span]) -> Line:
    groups = [[words[0]]]
    for word in words[1:]:
        last = groups[-1][-1]
        # A bullet or a currency sign stands apart from what it belongs to.
        is_sign = len(groups[-1]) == 1 and (
            last.text in "$€£" or (len(groups) == 1 and LIST_MARKER.match(last.text + " "))
        )
        gutter = _GUTTER_OF_FIGURES if last.text[-1].isdigit() and word.text[0].isdigit() else _GUTTER
        if word.left - last.right > gutter * line.size and not is_sign:
            groups.append([])
        groups[-1].append(word)
    spans = tuple(Span(" ".join(word.text for word in group), group[0].left, group[-1].right) for group in groups)
    return replace(line, text=" ".join(span.text for span in spans), spans=spans)


def _words(text_page: pdfium.PdfTextPage, match: re.Match[str], style: _Style) -> list[Span]:
    """One, unless PDFium has left out the space between two cells, as it does after a single digit."""
    start, end = match.span()
    left, right = _edges(text_page, start, style)[0], _edges(text_page, end - 1, style)[1]
    if right - left <= (0.5 * (end - start) + _GUTTER) * style.size:
        return [Span(_clean(match[0]), left, max(left, right))]
    edges = {position: _edges(text_page, position, style) for position in range(start, end)}
    cuts = [at for at in range(start + 1, end) if edges[at][0] - edges[at - 1][1] > _GUTTER * max(1, style.size)]
    return [Span(_clean(match.string[a:b]), edges[a][0], edges[b - 1][1]) for a, b in pairwise([start, *cuts, end])]


def _clean(word: str) -> str:
    return word if word.isascii() and word.isprintable() else one_line(word)


def _edges(text_page: pdfium.PdfTextPage, position: int, style: _Style) -> list[float]:
    """Where a character starts and ends, along its line."""
    box = pdfium_c.FS_RECTF()
    pdfium_c.FPDFText_GetLooseCharBox(text_page, _index(text_page, position), box)
    corners = complex(box.left, box.top), complex(box.right, box.bottom)
    return sorted((corner / style.direction).real for corner in corners)


def _style(text_page: pdfium.PdfTextPage, position: int) -> _Style:
    index = _index(text_page, position)
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(text_page, index, matrix)
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium_c.FPDFText_GetCharOrigin(text_page, index, x, y)
    font = ctypes.create_string_buffer(128)
    pdfium_c.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
    size = pdfium_c.FPDFText_GetFontSize(text_page, index) * abs(complex(matrix.c, matrix.d))
    direction = complex(matrix.a, matrix.b) or 1
    direction /= abs(direction)
    baseline = (complex(x.value, y.value) / direction).imag
    return _Style(round(size), baseline, b"bold" in font.value.lower(), bool(_MONOSPACED.search(font.value)), direction)


def _index(text_page: pdfium.PdfTextPage, position: int) -> int:
    index: int = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text_page, position)
    return index
