"""The concepts that one reader may see, for whatever tracks, teaches or draws them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from courses.access import Clearance
from knowledge.graph.order import earlier_and_later
from knowledge.graph.snapshot import view_of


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
    view = view_of(clearance)
    graph = view.graph
    rows: list[int] = np.flatnonzero(view.concepts).tolist()
    prerequisites = defaultdict(list)
    for arc in (arc for row in rows for arc in view.arcs(row) if arc.source == row):
        if pair := earlier_and_later(arc.source, arc.relation, arc.target):
            prerequisites[pair[1]].append(graph.ids[pair[0]])
    concepts = []
    for row in rows:
        centrality, core, introduction = graph.standing[row]
        passages, defines = view.mentions(row)
        if introduction is None or introduction not in passages:
            introduction = int(passages[defines.argmax()])
        concepts.append(
            VisibleConcept(graph.ids[row], graph.names[row], centrality, core, introduction, prerequisites[row])
        )
    return sorted(concepts, key=lambda concept: -concept.centrality)
