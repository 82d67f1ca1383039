"""Cutting sections into passages that read well on their own."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from knowledge.sections import Block, Kind, Section
from knowledge.sentences import sentences

# In characters. The embedder reads about 500, and every one more makes a small chat model slower to answer.
_SHORTEST = 140
_USUAL = 520
_LONGEST = 1000  # for what loses its sense in pieces: a list of steps, a table, a program
_MOST_STRESSED = 200  # phrases in one section
_LONGEST_TITLE = 80
_MOST_TITLES = 2  # in a row, as in "Example 3" above "Two dice"

_LABEL = re.compile(r"\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})[.):]", re.IGNORECASE)
# Words that are neither a formula nor the end of a sentence.
_TITLE = re.compile(r"(?=.*[^\W\d_]{3})[^=≠≈≤≥<>\\\n]+(?<![.?!…:;,\]])(?<![.?!][\"”»)])")


@dataclass(frozen=True)
class Excerpt:
    text: str
    headings: tuple[str, ...]
    locator: str
    anchor: str
    term: str
    stressed: tuple[str, ...]


def cut(sections: Sequence[Section]) -> list[Excerpt]:
    return [
        Excerpt(text, section.headings, section.locator, section.anchor, section.term, _stressed(section, text))
        for section in sections
        for text in _passages(section.blocks)
    ]


def _stressed(section: Section, text: str) -> tuple[str, ...]:
    return tuple(phrase for phrase in section.stressed[:_MOST_STRESSED] if phrase in text)


def _passages(blocks: Sequence[Block]) -> list[str]:
    passages: list[str] = []
    for titles, block in _with_titles(blocks):
        first, *rest = _pieces(block) or [""]
        opening = "\n\n".join([*titles, first])
        if passages and _belong_together(passages[-1], opening, Kind.PROSE if titles else block.kind):
            passages[-1] += f"\n\n{opening}"
        elif opening:
            passages.append(opening)
        passages += rest
    return passages


def _with_titles(blocks: Sequence[Block]) -> Iterator[tuple[list[str], Block]]:
    """Each block with the titles and labels that lead up to it. A longer run of short lines is text like any other."""
    waiting: list[Block] = []
    is_announced = False
    for block in blocks:
        if _is_title(block) and not is_announced:
            waiting.append(block)
        else:
            yield from (([], line) for line in waiting[:-_MOST_TITLES])
            yield [title.text for title in waiting[-_MOST_TITLES:]], block
            waiting = []
        is_announced = block.text.endswith(":") and not _LABEL.fullmatch(block.text)
    yield from (([], line) for line in waiting)


def _is_title(block: Block) -> bool:
    if block.kind is not Kind.PROSE or len(block.text) > _LONGEST_TITLE:
        return False
    return bool(_LABEL.fullmatch(block.text) or _TITLE.fullmatch(block.text))


def _belong_together(before: str, piece: str, kind: Kind) -> bool:
    length = len(before) + len(piece)
    if before.endswith(":") or kind is not Kind.PROSE:
        return length <= _LONGEST + _SHORTEST
    return min(len(before), len(piece)) < _SHORTEST and length <= _USUAL + _SHORTEST


def _pieces(block: Block) -> list[str]:
    lines = block.text.split("\n")
    match block.kind:
        case Kind.PROSE:
            return _prose(block.text)
        case _ if len(block.text) <= _LONGEST:
            return [block.text]
        case Kind.LIST:
            items = [part for line in lines for part in ([line] if len(line) <= _USUAL else _prose(line))]
            return list(_pack(items, "\n", _USUAL))
        case Kind.TABLE:
            header = lines[:2] if len(lines[0]) <= _USUAL and lines[2:] else []
            return ["\n".join([*header, rows]) for rows in _pack(lines[len(header) :], "\n", _USUAL)]
        case Kind.CODE:
            return [f"{lines[0][:40]}\n{code}\n{lines[-1][:40]}" for code in _pack(lines[1:-1], "\n", _LONGEST)]


def _prose(text: str) -> list[str]:
    return list(_pack(sentences(text), " ", _USUAL))


def _pack(units: list[str], separator: str, size: int) -> Iterator[str]:
    """Group units into pieces of about the same length, so that no scrap is left at the end."""
    units = [part for unit in units for part in _within_limit(unit)]
    total = sum(len(unit) + 1 for unit in units)
    target = total / max(1, ceil(total / size))
    piece: list[str] = []
    length = 0
    for unit in units:
        if piece and (length + len(unit) > _LONGEST or (length >= _SHORTEST and length + len(unit) / 2 > target)):
            yield separator.join(piece)
            piece, length = [], 0
        piece.append(unit)
        length += len(unit) + 1
    if piece:
        yield separator.join(piece)


def _within_limit(unit: str) -> list[str]:
    """Text with no sentence ends, such as a raw transcript, is cut between words."""
    return [unit] if len(unit) <= _LONGEST else textwrap.wrap(unit, _USUAL, break_on_hyphens=False)
