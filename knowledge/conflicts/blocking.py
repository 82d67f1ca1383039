"""Finding the few claims worth comparing with each one, without looking at every pair."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from domain.claims import Statement, kind_of, overlap

_COMMON = 100  # a key that more claims share tells nothing about them
_CANDIDATES = 40
_NEIGHBOURS = 20
_LEAST_OVERLAP = 0.5


class Sketch(NamedTuple):
    """As much of a claim as blocking needs."""

    claim_id: int
    passage_id: int
    concepts: frozenset[str]
    marks: tuple[str, ...]


def marks_of(statement: Statement) -> list[str]:
    """Many claims name the exam, but few give it a date."""
    return sorted({kind_of(value) for value in statement.values})


class Neighbourhood:
    """An inverted index whose lists are bounded, so that each look-up is too."""

    def __init__(self, sketches: Iterable[Sketch]) -> None:
        self._sketches = {sketch.claim_id: sketch for sketch in sketches}
        self._holders: dict[str, list[int]] = defaultdict(list)
        for sketch in self._sketches.values():
            for key in _keys(sketch):
                self._holders[key].append(sketch.claim_id)

    def neighbours(self, claim_id: int) -> list[int]:
        """The claims of other passages that share most of its concepts."""
        sketch = self._sketches[claim_id]
        whole, *parts = (self._holders[key] for key in _keys(sketch))
        shared = Counter(chain.from_iterable(holders for holders in parts if len(holders) <= _COMMON))
        # Sharing fewer keys than this, a claim cannot reach the least overlap by rare concepts alone.
        enough = len(sketch.concepts) * _LEAST_OVERLAP**2
        likely = [holder for holder, count in shared.items() if count >= enough]
        candidates = {*whole[:_CANDIDATES], *heapq.nlargest(_CANDIDATES, likely, key=shared.__getitem__)}
        others = [self._sketches[pk] for pk in candidates if self._sketches[pk].passage_id != sketch.passage_id]
        scored = [(overlap(sketch.concepts, other.concepts), other.claim_id) for other in others]
        return [other for score, other in heapq.nlargest(_NEIGHBOURS, scored) if score >= _LEAST_OVERLAP]


def _keys(sketch: Sketch) -> Iterator[str]:
    concepts = sorted(sketch.concepts)
    yield f"={' '.join(concepts)}"
    yield from concepts
    yield from (f"{mark}:{concept}" for mark in sketch.marks for concept in concepts)
