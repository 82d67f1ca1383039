"""What the evidence says about each strategy in one state: a Bayesian linear model of the reward.

    reward = strategy + strategy × level + strategy × sentiment + strategy × state + level + sentiment + source + noise

The terms that states have in common let neighbours share evidence. The source's own term, one for this course
and one for the others, takes up its mean, so a strategy is only ever compared within a source.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from rl.cells import State
from rl.evidence import COUNT, NEIGHBOURHOODS, SHAPE, SOURCES, SUM, Evidence, Floats, place_of

# Before any evidence, as standard deviations on the reward's scale of −1 to +1.
STRATEGY_SPREAD = 0.35
NEIGHBOUR_SPREAD = 0.14  # of a strategy's effect between levels, and between sentiments
STATE_SPREAD = 0.04
MOOD_SPREAD = 0.05  # between levels, and between sentiments, whatever the strategy
SOURCE_SPREAD = 0.6
HEAD_START = 0.15  # of the heuristic's choice
_DRAWS = 1024


@dataclass(frozen=True)
class Beliefs:
    """A normal distribution over the options' mean rewards. Only differences between options mean anything."""

    options: Sequence[str]
    means: Floats
    covariance: Floats

    @property
    def leader(self) -> str:
        return self.options[int(self.means.argmax())]

    def lead(self, option: str, over: str) -> float:
        return float(self.means[self.options.index(option)] - self.means[self.options.index(over)])

    def doubt(self, option: str, over: str) -> float:
        """The standard deviation of that lead."""
        one, other = self.options.index(option), self.options.index(over)
        return float(
            np.sqrt(self.covariance[one, one] + self.covariance[other, other] - 2 * self.covariance[one, other])
        )

    def chances_of_being_best(self, spread: float = 1) -> dict[str, float]:
        rewards = self.means + spread * _standard_draws(len(self.options)) @ np.linalg.cholesky(self.covariance).T
        wins = np.bincount(rewards.argmax(axis=1), minlength=len(self.options))
        return dict(zip(self.options, (wins / _DRAWS).tolist(), strict=True))


def believe(state: State, options: Sequence[str], usual: str, own: Evidence, borrowed: Evidence) -> Beliefs:
    # Strategies that are out of the question still show what each source's mean is.
    strategies = [*options, *sorted({*own, *borrowed} - {*options})]
    counts, sums = (_table(strategies, own, borrowed, figure) for figure in (COUNT, SUM))
    cells, channels = counts.shape

    prior_precision = _prior_precision(len(strategies))
    prior_means = np.zeros(cells + channels)
    prior_means[:cells] = np.repeat([HEAD_START * (name == usual) for name in strategies], len(NEIGHBOURHOODS))

    # A reward of ±1 has a variance of at most 1, so each reaction adds 1 to the precision.
    precision = prior_precision + np.diag(np.concatenate([counts.sum(axis=1), counts.sum(axis=0)]))
    precision[:cells, cells:] += counts
    precision[cells:, :cells] += counts.T
    covariance = np.linalg.inv(precision)
    means = covariance @ (prior_precision @ prior_means + np.concatenate([sums.sum(axis=1), sums.sum(axis=0)]))

    here = np.arange(len(options)) * len(NEIGHBOURHOODS) + place_of(state)
    return Beliefs(options, means[here], covariance[np.ix_(here, here)])


def _table(strategies: Sequence[str], own: Evidence, borrowed: Evidence, figure: int) -> Floats:
    """A row for each strategy and neighbourhood; a column for each source here, then each source elsewhere."""
    nothing = np.zeros(SHAPE)
    return np.hstack([np.vstack([side.get(name, nothing)[figure] for name in strategies]) for side in (own, borrowed)])


@cache
def _prior_precision(strategies: int) -> Floats:
    shared = np.array(
        [
            [(level == other[0]) + (sentiment == other[1]) for other in NEIGHBOURHOODS]
            for level, sentiment in NEIGHBOURHOODS
        ]
    )
    of_a_strategy = STRATEGY_SPREAD**2 + NEIGHBOUR_SPREAD**2 * shared + STATE_SPREAD**2 * np.eye(len(shared))
    of_cells = np.kron(np.eye(strategies), of_a_strategy) + np.tile(MOOD_SPREAD**2 * shared, (strategies, strategies))
    covariance = SOURCE_SPREAD**2 * np.eye(len(of_cells) + 2 * len(SOURCES))
    covariance[: len(of_cells), : len(of_cells)] = of_cells
    return np.linalg.inv(covariance).astype(np.float64)


@cache
def _standard_draws(options: int) -> Floats:
    """Always the same ones, so that the same evidence gives the same chances."""
    half = np.random.default_rng(0).standard_normal((_DRAWS // 2, options))
    return np.vstack([half, -half])
