"""The lines of a page, with where and how they are drawn."""

import ctypes
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowledge.readers.source import one_line
from knowledge.readers.text import LIST_MARKER

BREAK = "\ufffe"  # what PDFium puts for a hyphen at the end of a line

_LINE = re.compile(rf"[^\s][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"\S+")
_GUTTER = 0.9  # of the font's size: wider than the space between words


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
    is_table: bool = False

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
        words = [word for each in found if (word := _word(text_page, each, first.direction)).text]
        if not words:
            continue
        line = Line("", min(first.size, last.size), first.baseline, first.bold and last.bold)
        if lines and _continues(lines[-1], pieces[-1][-1], line, words[0]):
            lines[-1] = replace(lines[-1], size=max(lines[-1].size, line.size), bold=lines[-1].bold and line.bold)
            pieces[-1] += words
        else:
            lines.append(line)
            pieces.append(words)
    return [_with_spans(line, words) for line, words in zip(lines, pieces, strict=True)]


def _continues(line: Line, last_word: Span, following: Line, first_word: Span) -> bool:
    """PDFium starts a new line after a superscript, and at some cells."""
    is_level = abs(line.baseline - following.baseline) < 0.5 * min(line.size, following.size)
    return is_level and first_word.left >= last_word.right - 1 and not last_word.text.endswith(BREAK)


def _with_spans(line: Line, words: list[Span]) -> Line:
    groups = [[words[0]]]
    for word in words[1:]:
        last = groups[-1][-1]
        # A bullet or a currency sign stands apart from what it belongs to.
        is_sign = len(groups[-1]) == 1 and (
            last.text in "$€£" or (len(groups) == 1 and LIST_MARKER.match(last.text + " "))
        )
        if word.left - last.right > _GUTTER * line.size and not is_sign:
            groups.append([])
        groups[-1].append(word)
    spans = tuple(Span(" ".join(word.text for word in group), group[0].left, group[-1].right) for group in groups)
    return replace(line, text=" ".join(span.text for span in spans), spans=spans)


def _word(text_page: pdfium.PdfTextPage, match: re.Match[str], direction: complex) -> Span:
    edges = []
    box = pdfium_c.FS_RECTF()
    for position in (match.start(), match.end() - 1):
        pdfium_c.FPDFText_GetLooseCharBox(text_page, _index(text_page, position), box)
        edges += [(corner / direction).real for corner in (complex(box.left, box.top), complex(box.right, box.bottom))]
    return Span(
        match[0] if match[0].isascii() and match[0].isprintable() else one_line(match[0]), min(edges), max(edges)
    )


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
    return _Style(round(size), (complex(x.value, y.value) / direction).imag, b"bold" in font.value.lower(), direction)


def _index(text_page: pdfium.PdfTextPage, position: int) -> int:
    index: int = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text_page, position)
    return index
