"""Cutting a document into what is read at one sitting. Only the material decides."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from learners.paths.planning.load import even_cuts

WORDS_A_MINUTE = 130  # reading to learn
SHORTEST, LONGEST = 2 * WORDS_A_MINUTE, 15 * WORDS_A_MINUTE
KEPT_WHOLE = 10 * WORDS_A_MINUTE


class Piece(NamedTuple):
    """A passage."""

    id: int
    headings: tuple[str, ...]
    locator: str
    words: int
    code_words: int
    bloom: int


class Section(NamedTuple):
    heading: str  # empty for a whole document, or its opening
    pieces: Sequence[Piece]

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)


def sections_of(pieces: Sequence[Piece]) -> list[Section]:
    whole = Section("", pieces)
    return [whole] if whole.words <= KEPT_WHOLE else _divided(whole, 0)


def _divided(section: Section, level: int) -> list[Section]:
    """At its outermost headings, and further only where a section is still too long."""
    runs = groupby(section.pieces, lambda piece: "".join(piece.headings[level : level + 1]))
    parts = [Section(heading or section.heading, list(run)) for heading, run in runs]
    if len(parts) == 1:
        if any(piece.headings[level + 1 :] for piece in section.pieces):
            return _divided(section, level + 1)
        return _by_length(section)
    return _joined([each for part in parts for each in (_divided(part, level + 1) if part.words > LONGEST else [part])])


def _joined(sections: list[Section]) -> list[Section]:
    """A scrap goes with what follows it or, at the end, with what it follows."""
    joined: list[Section] = []
    for section in sections:
        joined.append(_both(joined.pop(), section) if joined and joined[-1].words < SHORTEST else section)
    return [*joined[:-2], _both(*joined[-2:])] if len(joined) > 1 and joined[-1].words < SHORTEST else joined


def _both(first: Section, second: Section) -> Section:
    return Section((first if first.words >= second.words else second).heading, [*first.pieces, *second.pieces])


def _by_length(section: Section) -> list[Section]:
    """Without headings, such as a scanned book or a transcript. Each part is named by where it starts."""
    pieces = section.pieces
    turns = tuple(place for place, (one, other) in enumerate(pairwise(pieces), 1) if one.locator != other.locator)
    cuts = even_cuts(list(accumulate((float(piece.words) for piece in pieces), initial=0)), LONGEST, turns)
    if len(cuts) == 2:
        return [section]
    names = [pieces[start].locator if turns else f"{section.heading} ({n})" for n, start in enumerate(cuts[:-1], 1)]
    return [Section(name.strip(), pieces[start:end]) for name, (start, end) in zip(names, pairwise(cuts), strict=True)]
