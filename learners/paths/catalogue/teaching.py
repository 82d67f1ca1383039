"""Which concepts a section teaches rather than only names, and how difficult that makes it."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from domain.concepts import Relation
from knowledge.graph.order import LearningOrder
from learners.paths.catalogue.cutting import Piece

_INTRODUCES, _DEFINES, _HEADS = 3.0, 1.0, 2.0
_DWELLS_FROM = 3  # passages, and half of the section's
_MOST_DWELLING = 3  # sections for one concept, or "cost" would be taught everywhere
_BLOOM_SHARE = 0.25


@dataclass
class Treatment:
    """How one section deals with concepts, by their ids."""

    passages: int
    is_open: bool  # to every student
    mentions: Counter[int] = field(default_factory=Counter)
    introduced: set[int] = field(default_factory=set)
    defined: set[int] = field(default_factory=set)
    headed: set[int] = field(default_factory=set)

    def weight(self, pk: int) -> float:
        marks = _INTRODUCES * (pk in self.introduced) + _DEFINES * (pk in self.defined) + _HEADS * (pk in self.headed)
        return marks + self.mentions[pk] / self.passages

    def explains(self, pk: int) -> bool:
        return pk in self.introduced or pk in self.defined or pk in self.headed

    def dwells_on(self, pk: int) -> bool:
        return self.mentions[pk] >= max(_DWELLS_FROM, self.passages / 2)


def teachers_of(sections: Sequence[Treatment], prerequisites: Mapping[int, list[int]]) -> dict[int, list[int]]:
    """For each concept, the places of the sections that teach it. The first is its home.

    A section on the break-even point dwells on fixed costs because it builds on them, which is not to teach them.
    """
    naming = defaultdict(list)
    for place, section in enumerate(sections):
        for pk in section.mentions:
            naming[pk].append(place)
    built_on = [_below(filter(section.explains, section.mentions), prerequisites) for section in sections]
    teachers = {}
    for pk, places in sorted(naming.items()):
        places.sort(key=lambda place: (pk not in sections[place].introduced, -sections[place].weight(pk)))
        dwelling = [place for place in places if sections[place].dwells_on(pk) and pk not in built_on[place]]
        teaching = [place for place in places if sections[place].explains(pk) or place in dwelling[:_MOST_DWELLING]]
        teachers[pk] = sorted(teaching or places[:1], key=lambda place: not sections[place].is_open)
    return teachers


def _below(concept_ids: Iterable[int], prerequisites: Mapping[int, list[int]]) -> set[int]:
    below: set[int] = set()
    while concept_ids := {pk for above in concept_ids for pk in prerequisites.get(above, ())} - below:
        below |= concept_ids
    return below


class Ladder:
    """Which sections are prerequisites of which, and so how deep each lies.

    One is a prerequisite of another if it teaches a prerequisite of the other's concepts, or introduces a concept that
    the other takes further. A section can need what only a later one explains. If that is one of the course's everyday
    words, such as "cost", or the later one builds on this one, then this one is taken to cover it in passing.
    """

    def __init__(
        self, teachers: Mapping[int, list[int]], prerequisites: Mapping[int, list[int]], everyday: Container[int]
    ) -> None:
        self.in_passing: dict[int, set[int]] = defaultdict(set)  # concepts, by section
        self._below: dict[int, set[int]] = defaultdict(set)
        order = LearningOrder[int]()

        def teacher_for(place: int, pk: int) -> int:
            return next((earlier for earlier in teachers[pk] if earlier <= place), teachers[pk][0])

        def needs_of(place: int, pk: int) -> list[tuple[int, int]]:
            return [(place, below) for below in prerequisites.get(pk, ()) if below in teachers]

        needs = [(place, pk) for pk, places in teachers.items() for place in places if places[0] < place]
        needs += [need for pk, places in teachers.items() for place in places for need in needs_of(place, pk)]
        # What agrees with the course's order goes first, so that it is the other way that gives in to a cycle.
        waiting = deque(sorted(set(needs), key=lambda need: (teacher_for(*need) > need[0], need)))
        while waiting:
            place, pk = waiting.popleft()
            teacher = teacher_for(place, pk)
            if teacher == place or teacher in self._below[place] or pk in self.in_passing[place]:
                continue
            if (teacher > place and pk in everyday) or order.add(teacher, Relation.PREREQUISITE_OF, place):
                self.in_passing[place].add(pk)
                waiting += needs_of(place, pk)
            else:
                self._below[place].add(teacher)

    def depths(self) -> Counter[int]:
        """By section: the longest chain of sections below it."""
        depths: Counter[int] = Counter()
        for place in TopologicalSorter(self._below).static_order():
            depths[place] = max((depths[below] + 1 for below in self._below.get(place, ())), default=0)
        return depths


def bloom_of(pieces: Sequence[Piece]) -> int:
    """The highest level that a quarter of the text reaches."""
    words, reached = sum(piece.words for piece in pieces), 0
    for piece in sorted(pieces, key=lambda piece: -piece.bloom):
        reached += piece.words
        if reached >= _BLOOM_SHARE * words:
            break
    return piece.bloom
