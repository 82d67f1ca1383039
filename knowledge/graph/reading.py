"""The concepts that one reader may see, for whatever tracks, teaches or draws them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from courses.access import Clearance
from domain.vocabulary import Language
from knowledge.graph.order import earlier_and_later
from knowledge.graph.phrases import parse
from knowledge.graph.snapshot import GraphView, view_of

_SHORT = 200  # characters


@dataclass(frozen=True)
class VisibleConcept:
    id: int
    name: str
    centrality: float
    core: bool
    introduction: int  # the id of a passage that this reader may see
    prerequisites: list[int]  # with the concepts that it expands on


def visible_concepts(clearance: Clearance) -> list[VisibleConcept]:
    """The most central first."""
    return list(view_of(clearance).remembered(_concepts_in))


def _concepts_in(view: GraphView) -> list[VisibleConcept]:
    graph = view.graph
    rows: list[int] = np.flatnonzero(view.concepts).tolist()
    prerequisites = defaultdict(list)
    for arc in (arc for row in rows for arc in view.arcs(row) if arc.source == row):
        if pair := earlier_and_later(arc.source, arc.relation, arc.target):
            prerequisites[pair[1]].append(graph.ids[pair[0]])
    concepts = []
    for row in rows:
        centrality, core, _ = graph.standing[row]
        introduction = _introduction(view, row)
        concepts.append(
            VisibleConcept(graph.ids[row], graph.names[row], centrality, core, introduction, prerequisites[row])
        )
    return sorted(concepts, key=lambda concept: -concept.centrality)


def introduction_of(clearance: Clearance, text: str, language: Language) -> int | None:
    """The id of the passage that introduces the concept with the longest name in a short text."""
    view = view_of(clearance)
    found = view.graph.matcher.longest(parse(text[:_SHORT], language))
    named = [(end - start, row) for rows, start, end in found for row in rows if view.concepts[row]]
    return _introduction(view, max(named)[1]) if named else None


def _introduction(view: GraphView, row: int) -> int:
    passages, defines = view.mentions(row)
    best = view.graph.standing[row][2]
    return best if best is not None and best in passages else int(passages[defines.argmax()])
