"""What happened in a run, and why, in a sentence each."""

from django.utils.translation import gettext_lazy as _

from console.policy import words
from console.runs.drawing import duration
from orchestrator.models import Outcome, Run, Turn

_UNFINISHED = {
    Run.Status.RUNNING.value: _("The tutor is still working on this message."),
    Run.Status.FAILED.value: _("The tutor could not answer, and apologised. The student was not charged."),
    Run.Status.CANCELLED.value: _("The student stopped this answer before it was finished."),
    Run.Status.ABANDONED.value: _("This attempt was interrupted, and another took over."),
}


def what_happened(run: Run) -> str:
    if run.status in _UNFINISHED:
        return str(_UNFINISHED[run.status])
    turn = run.turn
    if turn.outcome == Outcome.TAUGHT:
        sentence = _("The tutor took the message as “%(kind)s” and answered with “%(way)s” in %(time)s.")
    elif turn.intent:
        sentence = _("The tutor took the message as “%(kind)s” and replied in %(time)s: %(outcome)s.")
    else:
        sentence = _("The tutor replied in %(time)s: %(outcome)s.")
    outcome = str(turn.get_outcome_display())
    parts = {
        "kind": words.INTENTS.get(turn.intent),
        "way": words.STRATEGIES.get(turn.strategy, turn.strategy),
        "time": duration(run.duration_ms or 0),
        "outcome": outcome[:1].lower() + outcome[1:],
    }
    return str(sentence % parts)


def why(turn: Turn) -> str:
    """`Turn.reason` has more figures, but is stored in English."""
    if turn.outcome == Outcome.SUPPORT:
        return str(_("The message showed signs of self-harm."))
    return str(words.REASONS.get(turn.basis, ""))
