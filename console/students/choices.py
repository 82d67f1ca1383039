"""How an answer was chosen and how it went down, in a teacher's words. Mastery stays out: it is shown by name."""

from django.utils.translation import gettext as _

from console.policy import words
from orchestrator.models import Outcome, Turn
from orchestrator.models.turns import Complaint
from rl.cells import Source
from rl.models import Reward


def how_chosen(turn: Turn) -> str:
    without_teaching: dict[str, str] = {
        Outcome.NOT_COVERED: _("The material does not cover this, so the tutor declined."),
        Outcome.OUTSIDE: _("The material does not cover this, so the tutor used general knowledge."),
        Outcome.QUOTED: _("No AI model wrote this: the tutor used set wording and quotations."),
        Outcome.RULE: _("Answered by a fixed rule."),
        Outcome.SUPPORT: _("The message showed signs of self-harm, so the tutor gave the support contacts."),
        Outcome.WITHHELD: _("The answer did not pass the review, so the student never saw it."),
        Outcome.FILTERED: _("The AI provider’s filter refused this."),
        Outcome.FAILED: _("The tutor failed to answer."),
    }
    if turn.outcome in without_teaching or not turn.strategy:
        return without_teaching.get(turn.outcome, "")
    way, cause = words.STRATEGIES.get(turn.strategy, turn.strategy), words.REASONS.get(turn.basis, "")
    return _("Way of teaching: %(way)s. %(cause)s") % {"way": way, "cause": cause}


def reaction_to(turn: Turn, reward: Reward | None) -> str:
    if reward is None or not reward.value:
        return ""
    by_source: dict[int, tuple[str, str]] = {
        Source.THUMBS: (_("Thumbs up"), _("Thumbs down")),
        Source.KEYWORDS: (_("Their next message says that it helped"), _("Their next message shows confusion")),
        Source.PRACTICE: (_("Their next practice answer was right"), _("Their next practice answer was wrong")),
    }
    complaints: dict[str, str] = {
        Complaint.WRONG: _("Seems wrong"),
        Complaint.UNCLEAR: _("Hard to follow"),
        Complaint.OFF_TOPIC: _("Not what was asked"),
        Complaint.TOO_LONG: _("Too long"),
        Complaint.REPEATED: _("Repeats itself"),
    }
    return " · ".join(filter(None, [by_source[reward.source][reward.value < 0], complaints.get(turn.complaint)]))
