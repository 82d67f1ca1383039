"""How likely a message is to ask one of a work's problems: a logistic score, whose weights `bench.graded` fits."""

import heapq
from collections.abc import Iterator
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from domain.figures import is_commonplace
from inference.embedding import Vectors
from learners.graded.problems import Problem
from learners.graded.profiles import Profile
from learners.graded.wording import Said

MATCH_FROM = 0.5

_CANDIDATES = 4
_WORDS_OF_A_COPY = 5  # fewer may be anybody's question


class Evidence(NamedTuple):
    constant: float
    figures: float  # shared with the problem
    particulars: float  # shared with the problem
    covered: float  # the share of the best part's terms that the message has
    explained: float  # the share of the message's terms that the problem has
    length: float
    general: float
    demand: float
    meaning: float  # the cosine with the nearest part
    setting: float  # the cosine with the particulars alone
    topic: float  # the cosine with the other words alone


WITH_VECTORS = Evidence(-8, 2, 1.5, 2, 0, 0.5, -1.5, 1, 8, 4, -3)
WORDS_ALONE = Evidence(-4, 2, 2, 3, 0, 0.5, -1.5, 1, 0, 0, 0)


def likeness(said: Said, vector: Vectors | None, work: Profile) -> float:
    """From 0 to 1. `vector` must come from the embedder that made the work's."""
    if any(
        problem.plain in said.plain and problem.plain.count(" ") + 1 >= _WORDS_OF_A_COPY for problem in work.problems
    ):
        return 1.0
    weights = WORDS_ALONE if vector is None or work.vectors is None else WITH_VECTORS
    scores = [float(np.dot(weights, evidence)) for evidence in evidence_for(said, vector, work)]
    return 1 / (1 + exp(-max(scores))) if scores else 0.0


def evidence_for(said: Said, vector: Vectors | None, work: Profile) -> Iterator[Evidence]:
    """For the few problems that are nearest in words or in meaning."""
    has_vectors = vector is not None and work.vectors is not None
    cosines = (work.vectors @ vector).tolist() if vector is not None and work.vectors is not None else []
    rows = [
        cosines[first : first + 2 + len(problem.parts)] if has_vectors else [0.0] * 3
        for first, problem in zip(work.first_rows, work.problems, strict=True)
    ]
    places = range(len(work.problems))
    by_words = heapq.nlargest(_CANDIDATES, places, key=lambda place: _overlap(said, work.problems[place]))
    by_meaning = heapq.nlargest(_CANDIDATES, places, key=lambda place: max(rows[place][2:]))
    manner = log1p(min(len(said.terms) + len(said.figures), 12)), said.has("general"), said.has("demand")
    for place in {*by_words, *by_meaning}:
        problem, (setting, topic, *parts) = work.problems[place], rows[place]
        shared = said.terms & problem.terms
        yield Evidence(
            1,
            min(_shared_figures(said, problem), 3),
            log1p(len(shared & work.particulars)),
            max(len(shared & part.terms) / (len(part.terms) + 2) for part in problem.parts),
            len(shared) / (len(said.terms) + 1),
            *manner,
            max(parts),
            setting if problem.terms & work.particulars else 0,
            topic,
        )


def _overlap(said: Said, problem: Problem) -> float:
    return len(said.terms & problem.terms) + 2 * _shared_figures(said, problem)


def _shared_figures(said: Said, problem: Problem) -> float:
    return sum(0.4 if is_commonplace(figure) else 1 for figure in said.figures if not problem.values.isdisjoint(figure))
