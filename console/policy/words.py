"""The policy's vocabulary in a teacher's words."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from domain.vocabulary import Basis, Intent, Level, Sentiment
from rl.cells import Source
from rl.choice import Mode

Labels = dict[str, StrOrPromise]

INTENTS: Labels = {
    Intent.CONCEPTUAL: _("Understanding an idea"),
    Intent.PROCEDURAL: _("How to do something"),
    Intent.REVIEW: _("Checking their own work"),
    Intent.MOTIVATIONAL: _("Worry or low motivation"),
    Intent.ADMINISTRATIVE: _("Dates and grades"),
    Intent.SOCIAL: _("Small talk"),
    Intent.FOLLOWUP: _("Follow-up"),
    Intent.PRACTICE: _("Practice"),
    Intent.PLAN: _("Study plan"),
}
STRATEGIES: Labels = {
    "pedagogical": _("Theory"),
    "technical": _("Steps and examples"),
    "analytical": _("Feedback on their work"),
    "empathetic": _("Encouragement"),
    "pedagogical+technical": _("Theory with examples"),
    "empathetic+pedagogical": _("Encouragement with theory"),
    "empathetic+technical": _("Encouragement with examples"),
    "analytical+technical": _("Feedback with examples"),
    "empathetic+analytical": _("Encouragement with feedback"),
    "moodle": _("Facts from Moodle"),
    "practice": _("Practice"),
    "plan": _("Study plan"),
}
LEVELS: Labels = {
    Level.BASIC: _("Basic"),
    Level.INTERMEDIATE: _("Intermediate"),
    Level.ADVANCED: _("Advanced"),
}
MOODS: Labels = {
    Sentiment.NEGATIVE: _("upset"),
    Sentiment.NEUTRAL: _("calm"),
    Sentiment.POSITIVE: _("cheerful"),
}
BASES: Labels = {
    Basis.RULE: _("Fixed rule"),
    Basis.TEACHER: _("Pinned by a teacher"),
    Basis.POLICY: _("Learnt from reactions"),
    Basis.TRIAL: _("Trial"),
    Basis.CONTROL: _("Kept for comparison"),
    Basis.HEURISTIC: _("The usual way"),
    Basis.MODEL: _("Chosen by the chat model"),
    Basis.FALLBACK: _("Fallback"),
}
REASONS: Labels = {
    Basis.RULE: _("This kind of message is always handled this way."),
    Basis.TEACHER: _("A teacher pinned this way of teaching for this kind of question."),
    Basis.POLICY: _("Students’ reactions show that this way of teaching works best here."),
    Basis.TRIAL: _("It was a trial, drawn by lot, to learn whether this way of teaching helps more."),
    Basis.CONTROL: _("It was kept on the usual way by lot, to measure what learning gains."),
    Basis.HEURISTIC: _("It is the usual way for such a question, given the student’s mood and the answers before."),
    Basis.MODEL: _("The usual rules were unsure, so the chat model chose."),
    Basis.FALLBACK: _("Choosing failed, so the usual way was used."),
}
MODES: Labels = {
    Mode.ADAPTIVE: _("Learn from reactions"),
    Mode.HEURISTIC: _("Keep to the usual ways"),
    Mode.GREEDY: _("Best average, for research"),
}
SETTINGS: Labels = {
    "trial_cap": _("Most trials, in 100 answers"),
    "shares_evidence": _("Share evidence with the site’s other courses"),
    "gate_feedback": _("Reactions needed to open the gate"),
    "gate_margin": _("Lead needed to open the gate"),
}
REACTIONS: dict[int, StrOrPromise] = {1: _("It helped"), -1: _("It did not help"), 0: _("No reaction")}
SOURCES: dict[int, StrOrPromise] = {
    Source.KEYWORDS: _("Their next message"),
    Source.THUMBS: _("Thumbs up or down"),
    Source.PRACTICE: _("Their next practice answer"),
}


def student_in(level: str, sentiment: str) -> str:
    return ", ".join(str(word) for word in (LEVELS.get(level), MOODS.get(sentiment)) if word)
