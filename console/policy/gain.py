"""What learning has gained over the usual ways, as a sentence and a picture."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from rl.gain import FEWEST_REACTIONS, FEWEST_STUDENTS, Reaction, TooLittleData, estimate_gain


def describe(reactions: Sequence[Reaction]) -> dict[str, Any]:
    try:
        gain = estimate_gain(reactions)
    except TooLittleData:
        lack = _(
            "The comparison needs %(needed)s reactions from %(students)s students, "
            "some to the usual way and some to another. So far: %(found)s."
        )
        figures = {"needed": FEWEST_REACTIONS, "students": FEWEST_STUDENTS, "found": len(reactions)}
        return {"verdict": _("It is too early to say whether learning helps."), "detail": lack % figures}

    low, high = gain.interval
    if low > 0:
        tone, verdict = "good", _("Learning does better than the usual ways of teaching.")
    elif high < 0:
        tone, verdict = "bad", _("Learning does worse than the usual ways of teaching.")
    else:
        tone, verdict = "", _("No clear difference from the usual ways of teaching yet.")
    marks = {"low": low, "estimate": gain.estimate, "high": high}
    labels = {name: f"{round(value):+d}".replace("-", "−") for name, value in marks.items()}
    detail = _(
        "The difference is %(estimate)s good reactions in 100, most likely between %(low)s and %(high)s "
        "(95%% interval), from %(reactions)s reactions of %(students)s students."
    )
    reach = max(-low, high, 1)
    return {
        "verdict": verdict,
        "tone": tone,
        "detail": detail % (labels | {"reactions": gain.reactions, "students": gain.students}),
        "labels": labels,
        "x": {name: round(150 + 125 * value / reach) for name, value in marks.items()},  # in a picture 300 wide
    }
