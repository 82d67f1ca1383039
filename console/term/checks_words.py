"""A check's figures as a teacher would say them."""

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from learners.checks.gain import Gain
from learners.checks.results import UnitResult
from learners.models import Phase, UnitCheck

# The usual rules of thumb, each from its lower bound: Cohen's for the effect size, and Hake's for the normalised gain.
_EFFECTS = (
    (0.8, _("A large change")),
    (0.5, _("A medium change")),
    (0.2, _("A small change")),
    (0, _("Hardly any change")),
)
_SHARES = ((0.7, _("A high gain")), (0.3, _("A medium gain")), (0, _("A low gain")))
_STATES = {
    "unscheduled": _("Not opened yet"),
    "scheduled": _("Scheduled"),
    "open": _("Open to students"),
    "closed": _("Closed to students"),
}
CSV_HEADER = (
    _("Unit"),
    _("Took the first check"),
    _("Took the second check"),
    _("Took both"),
    _("Before, of those who took both (0 to 100)"),
    _("After, of those who took both (0 to 100)"),
    _("Gain in points"),
    _("Lower end of the interval"),
    _("Upper end of the interval"),
    _("Normalised gain"),
    _("Effect size"),
)


def percent(share: float | None) -> str:
    return "—" if share is None else f"{share:.0%}"


def phases_of(check: UnitCheck, result: UnitResult) -> list[dict[str, object]]:
    figures = [
        (Phase.BEFORE, result.took_before, result.mean_before),
        (Phase.AFTER, result.took_after, result.mean_after),
    ]
    is_too_late = check.state(Phase.AFTER) in ("open", "closed")
    return [
        {
            "phase": phase,
            "state": (state := check.state(phase)),
            "state_name": _STATES[state],
            "window": check.window(phase),
            "may_open": state != "open" and not (phase == Phase.BEFORE and is_too_late),
            "took": took,
            "mean": percent(mean),
        }
        for phase, took, mean in figures
    ]


def gain_in_words(gain: Gain) -> dict[str, object]:
    words: dict[str, object] = {
        "before": percent(gain.before),
        "after": percent(gain.after),
        "points": _points(gain.points),
    }
    if gain.interval is None:
        words["verdict"] = _("Every student’s score changed by the same amount, so no interval can be given.")
    else:
        low, high = gain.interval
        words |= {"low": _points(low), "high": _points(high)}
        if low > 0:
            words |= {"tone": "good", "verdict": _("Scores rose by more than chance would explain.")}
        elif high < 0:
            words |= {"tone": "warning", "verdict": _("Scores fell by more than chance would explain.")}
        else:
            words["verdict"] = _("The difference could be due to chance.")
    if gain.normalised is not None and gain.normalised >= 0:
        share = round(gain.normalised, 2)
        words |= {"share": percent(share), "share_name": next(name for least, name in _SHARES if share >= least)}
    if gain.effect_size is not None:
        effect = round(gain.effect_size, 2)
        name = next(name for least, name in _EFFECTS if abs(effect) >= least)
        words |= {"effect": number_format(effect, 2), "effect_name": name}
    return words


def csv_row(result: UnitResult) -> list[object]:
    row: list[object] = [result.title, result.took_before, result.took_after, result.took_both]
    if gain := result.gain:
        shares = (gain.before, gain.after, gain.points, *(gain.interval or (None, None)))
        row += [*(share and 100 * share for share in shares), gain.normalised, gain.effect_size]
    return row + [None] * (len(CSV_HEADER) - len(row))


def _points(share: float) -> str:
    points = round(100 * share)
    return f"{points:+}".replace("-", "−") if points else "0"
