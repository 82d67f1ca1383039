"""An estimate, and its main reasons in a teacher's words."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from learners.risk.features import RECENT_DAYS, Facts, features_of
from learners.risk.model import RiskModel
from learners.risk.norms import TYPICAL_SCORE

MAX_REASONS = 3
MAX_NAMED = 3
MIN_EFFECT = 0.03  # on the log-odds
SILENT_FROM = 7  # days
LOW_MASTERY = 0.5
TOO_LITTLE_EVIDENCE = "Too little evidence: no work that the class hands in is due yet."


class Estimate(NamedTuple):
    risk: float | None  # None: too little evidence
    reasons: list[str]


def estimate(model: RiskModel, facts: Facts) -> Estimate:
    if not facts.is_enough:
        return Estimate(None, [TOO_LITTLE_EVIDENCE])
    features = features_of(facts)
    effects = model.effects(features)
    causes = [(sum(effects[name] for name in names), word(facts)) for names, word in _CAUSES.items()]
    reasons = [reason for effect, reason in sorted(causes, reverse=True) if reason and effect >= MIN_EFFECT]
    return Estimate(model.risk(features), reasons[:MAX_REASONS] or ["Nothing in the student's work stands out."])


# Each gives its sentence, or none if the figures would show nothing amiss.


def _missing(facts: Facts) -> str:
    names = [piece.name for piece in facts.expected if piece.handed_in is None]
    if not names:
        return ""
    listed = ", ".join(names[:MAX_NAMED]) + (f" and {len(names) - MAX_NAMED} more" if names[MAX_NAMED:] else "")
    verb = "is" if len(names) == 1 else "are"
    return f"{len(names)} of {_count(len(facts.expected), 'piece')} of due work {verb} missing: {listed}."


def _scores(facts: Facts) -> str:
    scores = [piece.score or 0 for piece in facts.marked]
    if not scores:
        return ""
    usual = [score for piece in facts.marked if (score := facts.norms[piece.key].score) is not None]
    own, is_compared = round(fmean(scores), 2), len(usual) == len(scores)
    against = f", against {fmean(usual):.0%} for the class" if is_compared else ""
    average = f"The average score is {own:.0%} on {_count(len(scores), 'marked piece')}{against}"
    if own < (round(fmean(usual), 2) if is_compared else TYPICAL_SCORE) or len(scores) == 1:
        return f"{average}."
    weakest = min(facts.marked, key=lambda piece: piece.score or 0)
    return f"{weakest.name} scored {weakest.score:.0%}. {average}."


def _lateness(facts: Facts) -> str:
    delays = [piece.delay or 0 for piece in facts.timed if facts.days_behind(piece) > 0]
    if not delays:
        return ""
    longest = "less than a day" if max(delays) < 1 else _count(round(max(delays)), "day")
    by = f"by {longest}" if len(delays) == 1 or max(delays) < 1 else f"by up to {longest}"
    return f"{len(delays)} of {_count(len(facts.timed), 'piece')} handed in came late, {by}."


def _activity(facts: Facts) -> str:
    if facts.silent_days >= SILENT_FROM:
        return f"No activity in the course for {int(facts.silent_days)} days."
    if facts.active_days >= (usual := round(facts.usual_active_days)):
        return ""
    return f"Active on {facts.active_days} of the last {RECENT_DAYS} days, against {usual} for the class."


def _mastery(facts: Facts) -> str:
    low = sum(probability < LOW_MASTERY for probability in facts.mastery)
    return f"Mastery is low in {low} of {_count(len(facts.mastery), 'concept')} tried." if low else ""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


_CAUSES: dict[tuple[str, ...], Callable[[Facts], str]] = {
    ("missing",): _missing,
    ("low_scores", "below_class"): _scores,
    ("late",): _lateness,
    ("less_active", "silent"): _activity,
    ("low_mastery",): _mastery,
}
