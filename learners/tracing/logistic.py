"""Logistic regression with a few dense features and an effect for each member of some large groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learners.tracing.bkt import Floats

MAX_ROUNDS = 60
TOLERANCE = 2e-3
LONGEST_STEP = 1.0  # Newton's step overshoots where the curve is flat


class Grouping(NamedTuple):
    members: Sequence[str]  # one for each row; empty for none
    spread: float  # the standard deviation expected of the effects
    times: Floats | float = 1.0  # what multiplies the effect in each row


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def fit_logistic(
    features: Floats, scores: Floats, weights: Floats, prior: Floats, spread: float, groupings: Sequence[Grouping]
) -> tuple[Floats, list[dict[str, float]]]:
    """The most probable coefficients, expected within `spread` of `prior`, and each grouping's effects."""
    indexed: list[tuple[NDArray[np.str_], NDArray[np.intp]]] = [
        np.unique(grouping.members, return_inverse=True) for grouping in groupings
    ]
    effects = [np.zeros(len(names)) for names, _ in indexed]
    coefficients, logits = np.zeros_like(prior), np.zeros(len(scores))

    def slope_and_curve() -> tuple[Floats, Floats]:
        chances = sigmoid(logits)
        return weights * (scores - chances), weights * chances * (1 - chances)

    for _ in range(MAX_ROUNDS):
        before = logits.copy()
        slope, curve = slope_and_curve()
        hessian = (features.T * curve) @ features + np.eye(len(prior)) / spread**2
        step = np.linalg.solve(hessian, features.T @ slope - (coefficients - prior) / spread**2)
        step /= max(1.0, np.abs(step).max() / LONGEST_STEP)
        coefficients += step
        logits += features @ step
        for grouping, (names, index), effect in zip(groupings, indexed, effects, strict=True):
            slope, curve = slope_and_curve()
            slope, curve, precision = slope * grouping.times, curve * grouping.times**2, grouping.spread**-2
            step = (np.bincount(index, slope) - precision * effect) / (np.bincount(index, curve) + precision)
            step = step.clip(-LONGEST_STEP, LONGEST_STEP) * (names != "")
            effect += step
            logits += step[index] * grouping.times
        if np.abs(logits - before).max() < TOLERANCE:
            break
    return coefficients, [
        {name: value for name, value in zip(names.tolist(), effect.tolist(), strict=True) if name}
        for (names, _), effect in zip(indexed, effects, strict=True)
    ]
