"""Which question helps most now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from domain.scaffolding import Scaffold
from learners.practice.spacing import Review

UNKNOWN_MASTERY = 0.4  # so that a known weakness comes before a new concept, and a new one before a known strength

# For each scaffold: the chance of a right answer to aim for, and how demanding a question should be.
_AIMS = {
    Scaffold.DIRECT: (0.7, 0.3),
    Scaffold.WORKED: (0.8, 0.0),
    Scaffold.HINTS: (0.75, 0.35),
    Scaffold.SOCRATIC: (0.65, 0.7),
    Scaffold.CHALLENGE: (0.5, 1.0),
}


@dataclass(frozen=True)
class Candidate:
    mastery: float | None = None  # of its concept
    readiness: float = 1  # from 0 to 1: how well the weakest prerequisite that can be practised is known
    lateness: float = 0  # from 0 to 1: where the course introduces its concept
    scaffold: Scaffold = Scaffold.DIRECT
    demand: float = 0.3  # from 0, recognising a fact, to 1, producing an answer at a high Bloom level
    chance: float = 0.7  # of a right answer
    review: Review | None = None
    questions_ago: int | None = None  # 0: it is the last that was posed
    is_given_away: bool = False  # by the name of the concept that the student asked for
    is_in_their_language: bool = True


def choose(candidates: Sequence[Candidate], now: datetime) -> int | None:
    """The place of the best one, and the earliest among equals. Never the one just seen."""
    places = [place for place, candidate in enumerate(candidates) if candidate.questions_ago != 0]
    return max(places, key=lambda place: worth(candidates[place], now), default=None)


def worth(candidate: Candidate, now: datetime) -> float:
    chance, demand = _AIMS[candidate.scaffold]
    weakness = 1 - (UNKNOWN_MASTERY if candidate.mastery is None else candidate.mastery)
    misfit = 0.5 * abs(candidate.chance - chance) + 0.5 * abs(candidate.demand - demand)
    staleness = 0 if candidate.questions_ago is None else 1 / (1 + candidate.questions_ago)
    return (
        weakness
        + _timeliness(candidate.review, now)
        - 0.8 * (1 - candidate.readiness)
        - 0.3 * candidate.lateness
        - misfit
        - staleness
        - 0.6 * candidate.is_given_away
        - 0.3 * (not candidate.is_in_their_language)
    )


def _timeliness(review: Review | None, now: datetime) -> float:
    if review is None:
        return 0
    if review.due_at <= now:
        return 0.7
    return -0.1 if review.is_mistake else -1.5
