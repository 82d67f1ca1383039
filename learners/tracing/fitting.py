"""Fitting each concept's parameters: the posterior's best point on a grid of believable values."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from domain.scaffolding import MASTERED_FROM, STRUGGLING_BELOW
from learners.tracing.answers import Answer, History
from learners.tracing.bkt import CEILING, DEFAULTS, Floats, Parameters, advance, chance

# Slip and guess sum to less than one throughout, so a right answer never lowers mastery.
_GRID = (
    (0.03, 0.10, 0.20, 0.30, 0.45, 0.60),
    (0.02, 0.05, 0.10, 0.15, 0.20, 0.30),
    (0.02, 0.05, 0.08, 0.11, 0.14),
    (0.05, 0.10, 0.17, 0.25, 0.32, 0.40),
)
PRIOR_ANSWERS = 20  # each default counts as this many observations of itself
MISTAKES_OF_THE_STRUGGLING, SUCCESSES_OF_A_MASTER = 3, 5
ANSWERS_READ = 50  # of one learner on one concept, so that nobody's drilling decides the fit


def fit_parameters(histories: Sequence[History]) -> dict[str, Parameters[float]]:
    runs: defaultdict[str, defaultdict[int, list[Answer]]] = defaultdict(lambda: defaultdict(list))
    for learner, history in enumerate(histories):
        for answer in history:
            for concept in answer.concepts:
                runs[concept][learner].append(answer)
    return {concept: _best([run[:ANSWERS_READ] for run in by.values()]) for concept, by in runs.items()}


@cache
def candidates() -> Parameters[Floats]:
    """Those that a student would believe: a few mistakes undo any mastery, and a few successes any failure."""
    grid = Parameters(*np.array(list(product(*_GRID))).T)
    falling, rising = np.full_like(grid.prior, CEILING), np.zeros_like(grid.prior)
    for _ in range(MISTAKES_OF_THE_STRUGGLING):
        falling = advance(grid, falling, 0.0)
    for _ in range(SUCCESSES_OF_A_MASTER):
        rising = advance(grid, rising, 1.0)
    return Parameters(*(values[(falling < STRUGGLING_BELOW) & (rising >= MASTERED_FROM)] for values in grid))


def _best(runs: list[list[Answer]]) -> Parameters[float]:
    """Walks all learners (rows) and candidates (columns) together, one answer at a time."""
    grid = candidates()
    belief = PRIOR_ANSWERS * np.sum([_log_likelihood(*pair) for pair in zip(grid, DEFAULTS, strict=True)], axis=0)
    runs = sorted(runs, key=len, reverse=True)
    mastery: Floats | None = None
    for position in range(len(runs[0])):
        marks = np.array([(run[position].score, run[position].weight) for run in runs if position < len(run)])
        scores, weights = marks[:, :1], marks[:, 1:]
        mastery = None if mastery is None else mastery[: len(marks)]
        belief += (weights * _log_likelihood(chance(grid, grid.prior if mastery is None else mastery), scores)).sum(0)
        mastery = advance(grid, mastery, scores, weights)
    return Parameters(*(float(values[belief.argmax()]) for values in grid))


def _log_likelihood(chances: Floats, scores: Floats | float) -> Floats:
    return scores * np.log(chances) + (1 - scores) * np.log1p(-chances)
