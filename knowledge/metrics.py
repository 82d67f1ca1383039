"""How good a ranking or an answer is, and how sure one can be of an average.

A ranking is a list of labels, best first, and `expected` holds the labels that count as right.
"""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.terms import terms_of

DEPTH = 5
_Z = 1.96  # for 95%


def hit(ranking: Sequence[Hashable], expected: Collection[Hashable], depth: int = DEPTH) -> float:
    return float(any(label in expected for label in ranking[:depth]))


def reciprocal_rank(ranking: Sequence[Hashable], expected: Collection[Hashable], depth: int = DEPTH) -> float:
    return next((1 / rank for rank, label in enumerate(ranking[:depth], start=1) if label in expected), 0.0)


def ndcg(ranking: Sequence[Hashable], expected: Collection[Hashable], depth: int = DEPTH) -> float:
    """Each expected label gains once, so five passages of one document do not make up for another document."""
    top = list(ranking[:depth])
    gain = sum(1 / math.log2(top.index(label) + 2) for label in set(expected) if label in top)
    ideal = sum(1 / math.log2(place + 2) for place in range(min(depth, len(set(expected)))))
    return gain / ideal


def context_precision(context: Sequence[Hashable], expected: Collection[Hashable]) -> float:
    """The mean precision at each right passage: 1 when all of them come before any wrong one."""
    ranks = [rank for rank, label in enumerate(context, start=1) if label in expected]
    return fmean(right / rank for right, rank in enumerate(ranks, start=1)) if ranks else 0.0


def context_recall(context: Sequence[Hashable], expected: Collection[Hashable]) -> float:
    return len(set(expected) & set(context)) / len(set(expected))


def word_recall(reference: str, text: str, language: Language) -> float | None:
    """The share of the reference's key words that the text holds, in any inflection. None if it has no key words."""
    wanted = terms_of(reference, language)
    return len(wanted & terms_of(text, language)) / len(wanted) if wanted else None


def faithfulness(supported: Sequence[bool]) -> float | None:
    """The share of an answer's claims that its sources support. None if it claims nothing."""
    return fmean(supported) if supported else None


def relevancy(question: Vectors, answer: Vectors) -> float:
    """The cosine of two unit vectors, from 0 to 1."""
    return min(1.0, max(0.0, float(question @ answer)))


@dataclass(frozen=True)
class Estimate:
    """The mean of `n` values. A score's has a 95% interval."""

    mean: float
    n: int
    low: float | None = None
    high: float | None = None


def estimate_score(scores: Sequence[float]) -> Estimate:
    """For scores from 0 to 1.

    The interval is Agresti and Coull's: it is taken with two zeros and two ones added, so that a few perfect scores
    do not pass for certainty.
    """
    mean, padded = fmean(scores), [*scores, 0, 0, 1, 1]
    centre, margin = fmean(padded), _Z * pstdev(padded) / math.sqrt(len(padded))
    return Estimate(mean, len(scores), max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))


def estimate_amount(amounts: Sequence[float]) -> Estimate:
    return Estimate(fmean(amounts), len(amounts))
