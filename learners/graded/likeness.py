"""How likely a message is to ask one of a work's problems: a logistic score, whose weights `bench.graded` fits."""

import heapq
from collections.abc import Iterable, Iterator
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from domain.figures import Figure, is_commonplace
from inference.embedding import Vectors
from learners.graded.problems import Problem
from learners.graded.profiles import Profile
from learners.graded.wording import Said

MATCH_FROM = 0.5

_USUAL_TERMS = 12  # a longer message shares more by chance
_MARGIN = 0.2  # ordinary questions are commoner in a course than in the fitted set
_CANDIDATES = 4
_USUAL_COSINE = 0.5  # with the material, for a course that has none yet
_WORDS_OF_A_COPY = 5  # fewer may be anybody's question


class Evidence(NamedTuple):
    constant: float
    figures: float  # shared with the problem
    particulars: float  # shared with the problem
    covered: float  # the share of the best part's terms that the message has
    explained: float  # the share of the message's terms that the problem has
    other_figures: float  # in the message alone, as in an example of the student's own
    general: float
    demand: float
    length: float
    meaning: float  # the cosine with the nearest part
    setting: float  # the cosine with the particulars alone
    material: float  # the cosine with the nearest passage, to which an ordinary question is nearer
    translated: float  # a request in the other language, where few words can be shared
    other_task: float  # the message's own words, when it shares only those of the setting


WITH_VECTORS = Evidence(-8.6, 4.74, 1.4, 2.11, 1.2, -0.88, -0.69, -1.26, 2.41, 7.44, 3.39, -7.35, 1.06, -1.56)
WORDS_ALONE = Evidence(-6.37, 4.1, 3.74, 2.54, 0.48, -1.85, -0.72, -1.02, 1.52, 0.0, 0.0, 0.0, 2.03, -0.4)


def likeness(said: Said, vector: Vectors | None, work: Profile) -> float:
    """From 0 to 1. `vector` must come from the embedder that made the work's."""
    if any(
        problem.plain in said.plain and problem.plain.count(" ") + 1 >= _WORDS_OF_A_COPY for problem in work.problems
    ):
        return 1.0
    weights = WORDS_ALONE if vector is None or work.vectors is None else WITH_VECTORS
    scores = [float(np.dot(weights, evidence)) for evidence in evidence_for(said, vector, work)]
    return 1 / (1 + exp(_MARGIN - max(scores))) if scores else 0.0


def evidence_for(said: Said, vector: Vectors | None, work: Profile) -> Iterator[Evidence]:
    """For the few problems that are nearest in words or in meaning."""
    has_vectors = vector is not None and work.vectors is not None
    cosines = (work.vectors @ vector).tolist() if vector is not None and work.vectors is not None else []
    rows = [
        cosines[first : first + 1 + len(problem.parts)] if has_vectors else [0.0] * 2
        for first, problem in zip(work.first_rows, work.problems, strict=True)
    ]
    material = (
        float((work.material @ vector).max())
        if vector is not None and work.material is not None
        else _USUAL_COSINE * has_vectors
    )
    places = range(len(work.problems))
    by_words = heapq.nlargest(_CANDIDATES, places, key=lambda place: _overlap(said, work.problems[place]))
    by_meaning = heapq.nlargest(_CANDIDATES, places, key=lambda place: max(rows[place][1:]))
    manner = said.has("general"), said.has("demand"), log1p(min(len(said.terms), 8))
    brevity = _USUAL_TERMS / max(len(said.terms), _USUAL_TERMS)
    for place in {*by_words, *by_meaning}:
        problem, (setting, *parts) = work.problems[place], rows[place]
        shared = said.terms & problem.terms
        is_translated = said.leaning * problem.leaning < 0
        particulars, figures = shared & work.particulars, _shared_figures(said, problem)
        has_only_the_setting = bool(particulars) and particulars <= problem.recurring and not (is_translated or figures)
        yield Evidence(
            1,
            min(figures * brevity, 3),
            log1p(len(particulars) * brevity),
            max(len(shared & part.terms) / (len(part.terms) + 2) for part in problem.parts),
            len(shared) / (len(said.terms) + 1),
            min(_weight_of(said.figures) - figures, 6),
            *manner,
            max(parts),
            setting if problem.terms & work.particulars else 0,
            material,
            is_translated and not said.has("general"),
            has_only_the_setting * log1p(len(said.terms - shared)),
        )


def _overlap(said: Said, problem: Problem) -> float:
    return len(said.terms & problem.terms) + 2 * _shared_figures(said, problem)


def _shared_figures(said: Said, problem: Problem) -> float:
    return _weight_of(figure for figure in said.figures if not problem.values.isdisjoint(figure))


def _weight_of(figures: Iterable[Figure]) -> float:
    return sum(0.4 if is_commonplace(figure) else 1 for figure in figures)
