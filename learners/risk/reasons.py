"""An estimate, and its main reasons in a teacher's words."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, override

from domain.vocabulary import Language
from learners.risk.features import RECENT_DAYS, Facts, features_of
from learners.risk.model import RiskModel
from learners.risk.norms import TYPICAL_SCORE

MAX_REASONS = 3
MAX_NAMED = 3
MIN_EFFECT = 0.03  # on the log-odds
SILENT_FROM = 7  # days
LOW_MASTERY = 0.5
TOO_LITTLE_EVIDENCE = gettext_noop("Too little evidence: no work that the class hands in is due yet.")


class Estimate(NamedTuple):
    risk: float | None  # None: too little evidence
    reasons: list[str]


def estimate(model: RiskModel, facts: Facts, language: Language = Language.ENGLISH) -> Estimate:
    with override(language):
        if not facts.is_enough:
            return Estimate(None, [_(TOO_LITTLE_EVIDENCE)])
        features = features_of(facts)
        effects = model.effects(features)
        by_weight = sorted(((sum(effects[name] for name in names), names) for names in _CAUSES), reverse=True)
        reasons = [reason for effect, names in by_weight if effect >= MIN_EFFECT and (reason := _CAUSES[names](facts))]
        return Estimate(model.risk(features), reasons[:MAX_REASONS] or [_("Nothing in the student's work stands out.")])


# Each gives its sentence, or none if the figures would show nothing amiss.


def _missing(facts: Facts) -> str:
    names = [piece.name for piece in facts.expected if piece.handed_in is None]
    if not names:
        return ""
    listed = ", ".join(names[:MAX_NAMED])
    if rest := names[MAX_NAMED:]:
        listed = _("%(names)s and %(number)d more") % {"names": listed, "number": len(rest)}
    return ngettext(
        "%(number)d of %(pieces)s of due work is missing: %(names)s.",
        "%(number)d of %(pieces)s of due work are missing: %(names)s.",
        len(names),
    ) % {"number": len(names), "pieces": _pieces(len(facts.expected)), "names": listed}


def _scores(facts: Facts) -> str:
    scores = [piece.score or 0 for piece in facts.marked]
    if not scores:
        return ""
    usual = [score for piece in facts.marked if (score := facts.norms[piece.key].score) is not None]
    own, is_compared = round(fmean(scores), 2), len(usual) == len(scores)
    average = ngettext(
        "The average score is %(score)s on %(number)d marked piece",
        "The average score is %(score)s on %(number)d marked pieces",
        len(scores),
    ) % {"score": f"{own:.0%}", "number": len(scores)}
    if is_compared:
        average += _(", against %(score)s for the class") % {"score": f"{fmean(usual):.0%}"}
    if own < (round(fmean(usual), 2) if is_compared else TYPICAL_SCORE) or len(scores) == 1:
        return f"{average}."
    weakest = min(facts.marked, key=lambda piece: piece.score or 0)
    return _("%(name)s scored %(score)s.") % {"name": weakest.name, "score": f"{weakest.score:.0%}"} + f" {average}."


def _lateness(facts: Facts) -> str:
    delays = [piece.delay or 0 for piece in facts.timed if facts.days_behind(piece) > 0]
    if not delays:
        return ""
    days = round(max(delays))
    longest = ngettext("%(number)d day", "%(number)d days", days) % {"number": days}
    return ngettext(
        "%(number)d of %(pieces)s handed in came late, by %(delay)s.",
        "%(number)d of %(pieces)s handed in came late, by up to %(delay)s.",
        len(delays),
    ) % {
        "number": len(delays),
        "pieces": _pieces(len(facts.timed)),
        "delay": _("less than a day") if max(delays) < 1 else longest,
    }


def _activity(facts: Facts) -> str:
    if facts.silent_days >= SILENT_FROM:
        return _("No activity in the course for %(days)d days.") % {"days": facts.silent_days}
    if facts.active_days >= (usual := round(facts.usual_active_days)):
        return ""
    figures = {"active": facts.active_days, "days": RECENT_DAYS, "usual": usual}
    return _("Active on %(active)d of the last %(days)d days, against %(usual)d for the class.") % figures


def _mastery(facts: Facts) -> str:
    if not (low := sum(probability < LOW_MASTERY for probability in facts.mastery)):
        return ""
    return ngettext(
        "Mastery is low in %(low)d of %(number)d concept tried.",
        "Mastery is low in %(low)d of %(number)d concepts tried.",
        len(facts.mastery),
    ) % {"low": low, "number": len(facts.mastery)}


def _pieces(number: int) -> str:
    return ngettext("%(number)d piece", "%(number)d pieces", number) % {"number": number}


_CAUSES: dict[tuple[str, ...], Callable[[Facts], str]] = {
    ("missing",): _missing,
    ("low_scores", "below_class"): _scores,
    ("late",): _lateness,
    ("less_active", "silent"): _activity,
    ("low_mastery",): _mastery,
}
