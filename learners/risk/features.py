"""The one way from a class's histories to what the model sees, for Moodle courses and for evaluation alike.

Work enters as shares and time as a share of the course, so that neither the number of assessments nor the length of
the course matters. Each signal is zero for an unremarkable student, and where nothing is known.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from learners.risk.history import History, Work
from learners.risk.norms import TYPICAL_SCORE, Norm, norms_of
from learners.tracing.bkt import DEFAULTS, advance

EARLIEST_STAGE, LATEST_STAGE = 0.15, 0.9  # the model is not stretched beyond the part of a course it was fitted on
HALF_LIFE = 0.15  # of the course's length: recent work says more
EVEN_SHARE = 0.25  # of the importance is spread evenly, so that work with no weight counts too
EXPECTED_FROM = 0.2  # work that fewer of the class handed in is optional, or collected elsewhere
MIN_MARKED = 2  # pieces, for an estimate when nothing is due yet
EARLY_DAYS = 3
RECENT_DAYS = 28
FAR_OUT = 3.0  # standard deviations


@dataclass(frozen=True)
class Facts:
    """What was known of one student on one day."""

    stage: float
    due: list[Work]
    marked: list[Work]
    norms: dict[str, Norm]
    importance: dict[str, float]
    active_days: int  # of the recent ones
    usual_active_days: float  # zero where activity is not recorded
    silent_days: float
    mastery: list[float]  # of each concept with answers

    @property
    def expected(self) -> list[Work]:
        return [piece for piece in self.due if self.norms[piece.key].rate >= EXPECTED_FROM]

    @property
    def is_enough(self) -> bool:
        return bool(self.expected) or len(self.marked) >= MIN_MARKED

    @property
    def timed(self) -> list[Work]:
        return [piece for piece in self.due if piece.delay is not None]

    def days_behind(self, piece: Work) -> float:
        return (piece.delay or 0) - self.norms[piece.key].delay

    def average(self, pieces: list[Work], value: Callable[[Work], float]) -> float:
        total = sum(self.importance[piece.key] for piece in pieces)
        return sum(self.importance[piece.key] * value(piece) for piece in pieces) / total if total else 0.0


def facts_on(day: float, length: float, histories: Sequence[History]) -> list[Facts]:
    """For each student of one class. Nothing dated after the day gets past the first line."""
    known = [history.as_known_on(day) for history in histories]
    norms = norms_of(known, day)
    active_days = [sum(visit > day - RECENT_DAYS for visit in history.visits) for history in known]
    usual_active_days = fmean(active_days) if known else 0.0
    return [
        Facts(
            stage=min(max(day / length, EARLIEST_STAGE), LATEST_STAGE),
            due=[piece for piece in history.work if piece.is_due_by(day)],
            marked=[piece for piece in history.work if piece.score is not None],
            norms=norms,
            importance=_importance(history.work, day, length),
            active_days=active,
            usual_active_days=usual_active_days,
            silent_days=day - max(history.visits, default=0),
            mastery=_mastery(history),
        )
        for history, active in zip(known, active_days, strict=True)
    ]


def features_of(facts: Facts) -> dict[str, float]:
    stage = math.sqrt(facts.stage)
    marks_trust, mastery_trust = (count / (count + 1) for count in (len(facts.marked), len(facts.mastery)))

    def missing(piece: Work) -> float:
        return (piece.handed_in is None) * facts.norms[piece.key].rate ** 2

    def below_class(piece: Work) -> float:
        norm = facts.norms[piece.key]
        gap = (TYPICAL_SCORE if norm.score is None else norm.score) - (piece.score or 0)
        return min(max(gap / norm.spread, -FAR_OUT), FAR_OUT)

    return {
        "constant": 1.0,
        "stage": stage,
        "missing": stage * facts.average(facts.expected, missing),  # the later, the harder to make up
        "low_scores": marks_trust * facts.average(facts.marked, lambda piece: TYPICAL_SCORE - (piece.score or 0)),
        "below_class": marks_trust * facts.average(facts.marked, below_class),
        "late": facts.average(facts.timed, lambda piece: facts.days_behind(piece) > 0),
        "early": facts.average(facts.timed, lambda piece: min(max(-facts.days_behind(piece) / EARLY_DAYS, 0), 1)),
        "less_active": math.log((facts.usual_active_days + 1) / (facts.active_days + 1)),
        "silent": min(facts.silent_days / RECENT_DAYS, 1) if facts.usual_active_days else 0.0,
        "low_mastery": mastery_trust * (0.5 - fmean(facts.mastery)) if facts.mastery else 0.0,
    }


def _importance(work: Sequence[Work], day: float, length: float) -> dict[str, float]:
    """By weight and by age, among the work that is due or handed in."""
    dated = [
        (piece, when) for piece in work if (when := piece.due if piece.is_due_by(day) else piece.handed_in) is not None
    ]
    total = sum(piece.weight or 0 for piece, _ in dated) or 1
    return {
        piece.key: ((1 - EVEN_SHARE) * (piece.weight or 0) / total + EVEN_SHARE / len(dated))
        * 0.5 ** (min((day - when) / length, 1) / HALF_LIFE)
        for piece, when in dated
    }


def _mastery(history: History) -> list[float]:
    """With the default parameters: a course's own are fitted on answers that came later."""
    mastery: dict[str, float] = {}
    for _, answer in history.answers:
        for concept in answer.concepts:
            mastery[concept] = advance(DEFAULTS, mastery.get(concept), answer.score, answer.weight)
    return list(mastery.values())
