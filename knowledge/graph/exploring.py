"""What the graph knows about a question: its concepts, the paths between them, and their passages."""

from collections import defaultdict
from functools import cached_property
from heapq import nlargest
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from courses.access import Clearance
from domain.concepts import Relation
from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.graph.paths import NEAREST, best_paths
from knowledge.graph.phrases import parse
from knowledge.graph.snapshot import Arc, GraphView, view_of

_LONGEST_QUESTION = 2000
_NEAR_FROM = 0.4  # without a floor, a small course would offer all its concepts to every question
_ABOUT_FROM = 0.7
_NEIGHBOUR = 0.45
_MOST_PASSAGES = 200
_DEFINING = 2.0

_WORDING = {
    Language.ENGLISH: {
        Relation.PREREQUISITE_OF: "is a prerequisite of",
        Relation.EXPANDS_ON: "expands on",
        Relation.SOLVED_WITH: "is solved with",
        Relation.RELATED: "is related to",
    },
    Language.SPANISH: {
        Relation.PREREQUISITE_OF: "es requisito previo de",
        Relation.EXPANDS_ON: "amplía",
        Relation.SOLVED_WITH: "se resuelve con",
        Relation.RELATED: "se relaciona con",
    },
}


class Exploration:
    """Most callers want only the concepts, so the rest is worked out when it is asked for."""

    def __init__(self, view: GraphView, about: list[int], nearest: dict[int, float]) -> None:
        self._view, self._nearest = view, nearest
        self.concepts = [view.graph.ids[row] for row in about]  # the ids that the question is about, best first

    @cached_property
    def passages(self) -> dict[int, float]:
        """By id; the best has 1."""
        return _passages(self._view, self._nearest, self._arcs)

    @cached_property
    def paths(self) -> list[str]:
        """Best first."""
        return [_describe(self._view, path) for path in self._arcs]

    @cached_property
    def _arcs(self) -> list[list[Arc]]:
        best = best_paths(list(self._nearest), lambda row: _successors(self._view, row))
        return [[_arc_between(self._view, *pair) for pair in pairwise(path.nodes)] for path in best]


def explore(
    clearance: Clearance, text: str, language: Language, vector: Vectors | None, embedder_name: str
) -> Exploration:
    """Concepts and edges whose passages this reader may not see take no part."""
    view = view_of(clearance)
    named, nearness = _nearness(view, text[:_LONGEST_QUESTION], language, vector, embedder_name)
    near = np.flatnonzero(nearness >= _NEAR_FROM)
    nearest: list[int] = near[np.argsort(-nearness[near], kind="stable")[:NEAREST]].tolist()
    about = [row for row in nearest if row in named] or [row for row in nearest[:1] if nearness[row] >= _ABOUT_FROM]
    return Exploration(view, about, {row: float(nearness[row]) for row in nearest})


def _nearness(
    view: GraphView, text: str, language: Language, vector: Vectors | None, embedder_name: str
) -> tuple[set[int], NDArray[np.float64]]:
    """The concepts that the question names, and how near each one is: by name, meaning, shared words or an edge."""
    graph, question = view.graph, parse(text, language)
    nearness = np.zeros(len(graph.ids))
    stems = {stem for word in question.words if word.tag == "n" for stem in word.stem.split()}
    for stem in stems:
        for row in graph.with_stem.get(stem, ()):
            nearness[row] += 0.7 / (graph.keys[row].count(" ") + 1)
    if vector is not None and (embedded := graph.vectors.get((embedder_name, len(vector)))):
        rows, matrix = embedded
        nearness[rows] = np.maximum(nearness[rows], np.einsum("ij,j->i", matrix, vector))
    found = [
        (row, start, end)
        for rows, start, end in graph.matcher.every(question)
        for row in rows
        if view.concepts[row] and (set(question.tags[start:end]) & set("nvd") or question.words[start].text.isupper())
    ]
    spans = {(start, end) for _, start, end in found}
    named = {
        row
        for row, start, end in found
        if not any(first <= start and end <= last and (first, last) != (start, end) for first, last in spans)
    }
    for row in named:
        for arc in view.arcs(row):
            other = arc.source + arc.target - row
            nearness[other] = max(nearness[other], _NEIGHBOUR)
    nearness[list(named)] = 1 + nearness[list(named)] / 10
    return named, nearness * view.concepts


def _successors(view: GraphView, row: int) -> list[int]:
    """Edges are followed the way they point, and "related" both ways."""
    arcs = view.arcs(row)
    return [arc.source + arc.target - row for arc in arcs if arc.source == row or arc.relation is Relation.RELATED]


def _arc_between(view: GraphView, source: int, target: int) -> Arc:
    arc = next(arc for arc in view.graph.arcs[source] if target in (arc.source, arc.target))
    return arc._replace(source=source, target=target)


def _describe(view: GraphView, path: list[Arc]) -> str:
    names, wording = view.graph.names, _WORDING[view.graph.languages[path[0].source]]
    return "; ".join(f"{names[arc.source]} {wording[arc.relation]} {names[arc.target]}" for arc in path)


def _passages(view: GraphView, nearness: dict[int, float], paths: list[list[Arc]]) -> dict[int, float]:
    """A passage scores for each near concept that it names, more for a rare one or a definition, and as evidence."""
    scores: dict[int, float] = defaultdict(float)
    weights = {row: near**4 / np.log2(3 + view.mention_counts[row]) for row, near in nearness.items()}
    for row, weight in weights.items():
        passages, defines = view.mentions(row)
        for passage, score in zip(passages.tolist(), (weight * np.where(defines, _DEFINING, 1)).tolist(), strict=True):
            scores[passage] += score
    for arc in {arc for path in paths for arc in path}:
        if arc.passage in scores:
            scores[arc.passage] += float(min(weights.get(arc.source, 0), weights.get(arc.target, 0)))
    best = nlargest(_MOST_PASSAGES, scores.items(), key=lambda scored: scored[1])
    return {passage: score / best[0][1] for passage, score in best}
