"""Plain text: paragraphs, wrapped or not, and lists."""

import re
from collections.abc import Iterable
from itertools import groupby

from knowledge.readers.question_banks import check_not_questions
from knowledge.readers.source import SourceFile
from knowledge.sections import Block, Kind, Section

LIST_MARKER = re.compile(r"(?:[-*•◦▪–\uf0b7]|\d{1,2}[.)]|[a-z]\))\s")


def read_text(source: SourceFile) -> list[Section]:
    text = source.text()
    check_not_questions(text)
    return text_sections(text)


def text_sections(text: str) -> list[Section]:
    paragraphs = [list(lines) for filled, lines in groupby(text.split("\n"), key=bool) if filled]
    return [Section(tuple(block for lines in paragraphs for block in blocks_of(_unwrap(lines))))]


def blocks_of(paragraphs: Iterable[str]) -> list[Block]:
    """A block for each paragraph, and one for each run of list items."""
    blocks = []
    for is_item, run in groupby(paragraphs, key=lambda text: bool(LIST_MARKER.match(text))):
        texts = list(run)
        blocks += [Block("\n".join(texts), Kind.LIST)] if is_item else [Block(text) for text in texts]
    return blocks


def _unwrap(lines: list[str]) -> list[str]:
    """Join the lines that only wrap. A line that had room for the next word was ended on purpose."""
    lines = [" ".join(line.split()) for line in lines]
    width = min(max(map(len, lines)), 100)
    paragraphs: list[list[str]] = []
    previous = ""
    for line in filter(None, lines):
        was_full = 0.8 * width < len(previous) + len(line.split()[0]) and len(previous) <= 120
        are_formulas = " = " in previous and " = " in line and not line[0].islower()
        if previous and (was_full or line[0].islower()) and not LIST_MARKER.match(line) and not are_formulas:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
        previous = line
    return [" ".join(paragraph) for paragraph in paragraphs]
