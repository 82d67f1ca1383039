"""Joining the tiers' opinions into one order. Rows that are out of the running score minus infinity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knowledge.search.bm25 import Integers, Mask, Scores

RRF_K = 60
_RRF_DEPTH = 200


@dataclass(frozen=True)
class Opinion:
    """Of one tier."""

    scores: Scores
    found: Mask  # the rows that it puts forward
    weight: float | Scores  # for all rows, or for each


def by_score(opinions: Sequence[Opinion]) -> Scores:
    total = np.sum([opinion.weight * opinion.scores for opinion in opinions], axis=0)
    return np.where(np.any([opinion.found for opinion in opinions], axis=0), total, -np.inf)


def by_rank(opinions: Sequence[Opinion]) -> Scores:
    """Weighted reciprocal rank fusion: the sum of weight / (k + rank). Equals share a rank."""
    total = np.zeros(len(opinions[0].scores))
    for opinion in opinions:
        rows = best_rows(np.where(opinion.found, opinion.scores, -np.inf), _RRF_DEPTH)
        ranks = 1 + np.searchsorted(-opinion.scores[rows], -opinion.scores[rows])
        total[rows] += np.broadcast_to(opinion.weight, len(total))[rows] / (RRF_K + ranks)
    return np.where(total > 0, total, -np.inf)


def multiplied(scores: Scores, multipliers: Scores) -> Scores:
    """A negative score stays as it is: favouring it would lower it."""
    return np.where(scores > 0, scores * multipliers, scores)


def varied(scores: Scores, first_rows: Integers, costs: Scores) -> Scores:
    """A document's further passages give way to a good one from another: each loses its share of the best score."""
    sizes = np.diff(first_rows, append=len(scores))
    bests = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, first_rows), sizes))
    is_repeat = np.ones(len(scores), dtype=bool)
    is_repeat[bests[bests.searchsorted(first_rows)]] = False
    return np.asarray(scores - is_repeat * costs * max(0, scores.max()))


def best_rows(scores: Scores, limit: int) -> Integers:
    """Best first, and equals in course order."""
    least = np.partition(scores, -limit)[-limit] if limit < len(scores) else -np.inf
    rows = np.flatnonzero((scores >= least) & np.isfinite(scores))
    return rows[np.argsort(-scores[rows], kind="stable")[:limit]]
