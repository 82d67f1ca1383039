"""What the policy gains over the heuristic, estimated from logged reactions.

The policy's mean reward is simply observed. The heuristic's is that of the turns that got its strategy, each
weighted by one over the logged chance of that (a self-normalised inverse-probability estimate). The two are
compared within each source, and the differences are averaged.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

from rl.cells import POINTS, Source

CONFIDENCE = 0.95
# The textbook interval is for a sample fixed in advance. The guard stops a course when its figures look worst.
WIDENING = 1.15
FEWEST_REACTIONS = 100
FEWEST_STUDENTS = 10
FEWEST_ON_EACH_SIDE = 10


@dataclass(frozen=True)
class Reaction:
    """An explicit reward for a turn on which lots were drawn."""

    student: int
    source: Source
    value: int
    got_heuristic: bool
    heuristic_probability: float


@dataclass(frozen=True)
class Gain:
    """In good reactions per 100."""

    estimate: float
    standard_error: float
    policy_rate: float
    reactions: int
    students: int

    @property
    def interval(self) -> tuple[float, float]:
        reach = WIDENING * NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * self.standard_error
        return self.estimate - reach, self.estimate + reach


class TooLittleData(Exception):
    pass


def estimate_gain(reactions: Sequence[Reaction]) -> Gain:
    by_source: dict[Source, list[Reaction]] = defaultdict(list)
    for reaction in reactions:
        by_source[reaction.source].append(reaction)
    # A source that never met the heuristic's strategy has nothing to compare.
    groups = [group for group in by_source.values() if any(reaction.got_heuristic for reaction in group)]
    compared = [reaction for group in groups for reaction in group]
    _require_enough(compared or reactions)

    total = len(compared)
    difference = expected_variance = 0.0
    influence: dict[int, float] = defaultdict(float)  # of each student on the estimate
    for group in groups:
        weights = [reaction.got_heuristic / reaction.heuristic_probability for reaction in group]
        values = [reaction.value for reaction in group]
        policy, heuristic, mean_weight = fmean(values), fmean(values, weights), fmean(weights)
        difference += len(group) * (policy - heuristic)
        for reaction, weight in zip(group, weights, strict=True):
            influence[reaction.student] += reaction.value - policy - weight / mean_weight * (reaction.value - heuristic)
            expected_variance += 1 / reaction.heuristic_probability - 1

    # A student's reactions are not independent. And until enough of the rare, heavy control turns have come,
    # the variance that the logged chances promise is a safer figure than the one seen so far.
    variance = max(sum(amount**2 for amount in influence.values()), expected_variance)
    good = sum(reaction.value > 0 for reaction in compared)
    return Gain(POINTS * difference / total, POINTS * sqrt(variance) / total, 100 * good / total, total, len(influence))


def _require_enough(reactions: Sequence[Reaction]) -> None:
    sides = Counter(reaction.got_heuristic for reaction in reactions)
    needs = [
        ("comparable reactions", len(reactions), FEWEST_REACTIONS),
        ("students who reacted", len({reaction.student for reaction in reactions}), FEWEST_STUDENTS),
        ("reactions to the heuristic's strategy", sides[True], FEWEST_ON_EACH_SIDE),
        ("reactions to another strategy", sides[False], FEWEST_ON_EACH_SIDE),
    ]
    for what, found, needed in needs:
        if found < needed:
            raise TooLittleData(f"Too little data to estimate a gain: it needs {needed} {what}, and has {found}.")


def in_words(gain: Gain) -> str:
    low, high = gain.interval
    if low > 0:
        verdict = "The policy does better than the heuristic."
    elif high < 0:
        verdict = "The policy does worse than the heuristic."
    else:
        verdict = "There is too little data to tell whether the policy does better or worse than the heuristic."
    return (
        f"{verdict} Gain: {gain.estimate:+.1f} good reactions in 100 ({CONFIDENCE:.0%} interval {low:+.1f} to "
        f"{high:+.1f}), from {gain.reactions:,} reactions of {gain.students:,} students. "
        f"Good reactions: {gain.policy_rate:.0f}%."
    )


def describe_gain(reactions: Sequence[Reaction]) -> str:
    try:
        return in_words(estimate_gain(reactions))
    except TooLittleData as lack:
        return str(lack)
