"""From requests and rewards to preferences. Each preference has two sides, +1 and -1, and 0 is neither."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, pvariance

Value = str | bool
Style = Mapping[str, Value]

VALUES: dict[str, tuple[Value, Value]] = {
    "order": ("examples", "theory"),
    "pace": ("steps", "overview"),
    "form": ("visual", "text"),
    "plain_language": (True, False),
    "short_answers": (True, False),
}

DECISIVE = 2.0  # a passing request counts 1
SETTLED = 3.5  # outlasts one request for the opposite, or two thumbs down
REQUESTS_TO_SETTLE = 2

FEWEST_STUDENTS = 5  # on each side of a comparison, so that it says nothing about any one of them
LEAST_ADVANTAGE = 0.25
STANDARD_ERRORS = 2.5


@dataclass(frozen=True)
class Rated:
    style: Style
    value: int
    weight: float


@dataclass(frozen=True)
class Leaning:
    """What one student's feedback says about one preference."""

    settled: int = 0  # the side that they last asked for in earnest
    since: float = 0  # when, as a timestamp; rewards of earlier answers no longer count
    requests: int = 0  # passing ones in a row since then, signed by their side
    rewarded: float = 0

    @property
    def side(self) -> int:
        total = self.settled * SETTLED + self.requests + self.rewarded
        return 0 if abs(total) < DECISIVE else 1 if total > 0 else -1

    def after_request(self, side: int, at: float, *, standing: bool) -> "Leaning":
        requests = side + (self.requests if self.requests * side > 0 else 0)
        if standing or abs(requests) >= REQUESTS_TO_SETTLE:
            return Leaning(side, at)
        return replace(self, requests=requests)


def side_of(name: str, value: Value | None) -> int:
    return 0 if value is None else 1 if value == VALUES[name][0] else -1


def value_of(name: str, side: int) -> Value | None:
    return VALUES[name][side < 0] if side else None


def pull_of_rewards(name: str, answers: Sequence[Rated]) -> float:
    """How far one student's rewards favour the first side, roughly in standard errors.

    Blame counts by itself. Praise counts only against other answers, as some students thank for everything.
    """
    pulls = []
    for side in (1, -1):
        these, others = _split(name, side, answers)
        if these:
            expected = (_total(others) + max(0, _mean(answers))) / (_weight(others) + 1)
            pulls.append(side * sqrt(_weight(these)) * (_mean(these) - expected))
    return fmean(pulls) if pulls else 0


def side_for_class(name: str, students: Iterable[Sequence[Rated]]) -> int:
    """The side whose answers did clearly better than the rest. A student counts once, however much they rate."""
    means: dict[tuple[int, bool], list[float]] = defaultdict(list)
    for answers in students:
        for side in (1, -1):
            for is_of_side, group in zip((True, False), _split(name, side, answers), strict=True):
                if group:
                    means[side, is_of_side].append(_mean(group))
    advantage, side = max((_clear_advantage(means[side, True], means[side, False]), side) for side in (1, -1))
    return side if advantage else 0


def _clear_advantage(these: list[float], others: list[float]) -> float:
    if min(len(these), len(others)) < FEWEST_STUDENTS:
        return 0
    advantage = fmean(these) - fmean(others)
    error = sqrt(pvariance(these + others) * (1 / len(these) + 1 / len(others)))
    return advantage if advantage >= max(LEAST_ADVANTAGE, STANDARD_ERRORS * error) else 0


def _split(name: str, side: int, answers: Sequence[Rated]) -> tuple[list[Rated], list[Rated]]:
    value = value_of(name, side)
    return (
        [answer for answer in answers if answer.style.get(name) == value],
        [answer for answer in answers if answer.style.get(name) != value],
    )


def _weight(answers: Sequence[Rated]) -> float:
    return sum(answer.weight for answer in answers)


def _total(answers: Sequence[Rated]) -> float:
    return sum(answer.weight * answer.value for answer in answers)


def _mean(answers: Sequence[Rated]) -> float:
    return _total(answers) / _weight(answers)
