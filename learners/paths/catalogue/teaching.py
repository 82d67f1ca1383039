"""Which concepts a section teaches rather than only names, and how difficult that makes it."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import product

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


def teachers_of(
    sections: Sequence[Treatment], prerequisites: Mapping[int, list[int]], lone_words: Container[int]
) -> dict[int, list[int]]:
    """For each concept, the places of the sections that teach it. The first is its home.

    An author's order is evidence too. A section that comes before any word of a concept's prerequisites only
    previews it. A lone word, such as "cost", is often in use long before it is defined, so it also counts as taught
    where it is most used until it is needed.
    """
    naming = defaultdict(list)
    for place, section in enumerate(sections):
        for pk in section.mentions:
            naming[pk].append(place)
    for pk, places in naming.items():
        places.sort(key=lambda place: (pk not in sections[place].introduced, -sections[place].weight(pk)))
    below = {pk: [other for other in prerequisites.get(pk, ()) if other in naming] for pk in sorted(naming)}
    basics_first = list(TopologicalSorter(below).static_order())
    teachers: dict[int, list[int]] = {}
    for pk in basics_first:
        dwelling = [place for place in naming[pk] if sections[place].dwells_on(pk)][:_MOST_DWELLING]
        teaching = [place for place in naming[pk] if sections[place].explains(pk) or place in dwelling]
        prepared_at = max((min(naming[other]) for other in below[pk]), default=0)
        teaching = [place for place in teaching if place >= prepared_at] or teaching or naming[pk][:1]
        teachers[pk] = sorted(teaching, key=lambda place: not sections[place].is_open)
    for pk in reversed(basics_first):
        first = min(teachers[pk])
        for other in below[pk]:
            if other in lone_words and min(teachers[other]) > first:
                teachers[other] += [place for place in naming[other] if place <= first][:1]
    return teachers


def depths_of(count: int, teachers: Mapping[int, list[int]], prerequisites: Mapping[int, list[int]]) -> list[int]:
    """For each section, the longest chain of sections below it, each a prerequisite of the next.

    One section is that to another if it teaches a prerequisite of the other's concepts, or introduces a concept that
    the other takes further. Where that goes both ways, the order of the course decides.
    """
    links = set()
    for pk, (home, *others) in teachers.items():
        links |= {(home, place) for place in others if home < place}
        for below, place in product(prerequisites.get(pk, ()), (home, *others)):
            if below in teachers:
                teacher = next((earlier for earlier in teachers[below] if earlier <= place), teachers[below][0])
                links |= {(teacher, place)} if teacher != place else set()
    kept = [(home, place) for home, place in links if home < place]
    order = LearningOrder((home, Relation.PREREQUISITE_OF, place) for home, place in kept)
    kept += [link for link in sorted(links - set(kept)) if not order.add(link[0], Relation.PREREQUISITE_OF, link[1])]
    homes = defaultdict(list)
    for home, place in kept:
        homes[place].append(home)
    depths = [0] * count
    for place in TopologicalSorter(homes).static_order():
        depths[place] = max((depths[home] + 1 for home in homes.get(place, ())), default=0)
    return depths


def bloom_of(pieces: Sequence[Piece]) -> int:
    """The highest level that a quarter of the text reaches."""
    words, reached = sum(piece.words for piece in pieces), 0
    for piece in sorted(pieces, key=lambda piece: -piece.bloom):
        reached += piece.words
        if reached >= _BLOOM_SHARE * words:
            break
    return piece.bloom
