"""Bayesian Knowledge Tracing. The same lines run on numbers, and on arrays of candidates while fitting."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
P = TypeVar("P", float, Floats)

CEILING = 0.98  # unbounded, a long run of right answers would outweigh any number of later mistakes


class Parameters(NamedTuple, Generic[P]):
    prior: P
    learn: P
    slip: P
    guess: P


DEFAULTS = Parameters(prior=0.10, learn=0.20, slip=0.05, guess=0.25)


def chance(parameters: Parameters[P], mastery: P) -> P:
    """Of a right answer."""
    return mastery * (1 - parameters.slip) + (1 - mastery) * parameters.guess


def posterior(parameters: Parameters[P], mastery: P, is_right: bool) -> P:
    """The textbook step: Bayes' rule, then the chance to have learnt from the attempt."""
    if_known = mastery * (1 - parameters.slip if is_right else parameters.slip)
    if_unknown = (1 - mastery) * (parameters.guess if is_right else 1 - parameters.guess)
    return 1 - if_unknown / (if_known + if_unknown) * (1 - parameters.learn)


def advance(parameters: Parameters[P], mastery: P | None, score: P | float, weight: P | float = 1.0) -> P:
    """Mastery after an answer, from None for the first. Partial credit mixes the two outcomes."""
    before = parameters.prior if mastery is None else mastery
    if_right = _least(posterior(parameters, before, True), CEILING)
    if_wrong = posterior(parameters, before, False)
    if mastery is not None:  # near zero the learning step outweighs a mistake, and a student would see a rise
        if_wrong = _least(if_wrong, before)
    return before + weight * (score * if_right + (1 - score) * if_wrong - before)


def _least(value: P, limit: P | float) -> P:
    return value - (value > limit) * (value - limit)
