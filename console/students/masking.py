"""Keeping a pseudonym from being undone by what the student or the tutor wrote."""

import re
from unicodedata import normalize

from django.utils.translation import gettext as _

from console.students.listing import folded
from courses.models import Person
from domain.citations import NO_PASSAGE, load_citations
from domain.strategies import agents_of
from domain.vocabulary import Intent
from orchestrator.models import Outcome, Run, Turn

MASK = "▒▒▒"
_ADDRESS = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_PARTICLES = {"da", "de", "del", "di", "do", "el", "la", "las", "los", "van", "von"}
_RECALLED = re.compile(r"notes recalled: [1-9]")


def masked(text: str, person: Person) -> str:
    """Without the person's names, however they are cased or accented, and without e-mail addresses."""
    words = {word for word in re.findall(r"\w{2,}", folded(person.full_name)) if word not in _PARTICLES}
    names = map(re.escape, sorted({*words, folded(person.username)}, key=len, reverse=True))
    text = normalize("NFC", text)
    matches = re.finditer(rf"(?<![^\W_])(?:{_ADDRESS}|{'|'.join(names)})(?![^\W_])", folded(text))
    for match in reversed(list(matches)):
        text = text[: match.start()] + MASK + text[match.end() :]
    return text


def why_left_out(turn: Turn, run: Run | None, *, is_named: bool, draws_on_a_file: bool) -> str:
    """Why staff may not read this reply outside a hand-off; empty if they may.

    Memories stay out even under a name, since they would put that name on the conversations that they come from.
    """
    if draws_on_a_file:
        return _("This reply is left out: it draws on a file that the student has not handed over.")
    if _may_hold_memories(turn, run):
        return _("This reply is left out: it may repeat what the tutor remembers about the student.")
    if not is_named and _may_hold_records(turn):
        return _("This reply is left out: its grades, deadlines, progress or study plan could identify the student.")
    return ""


def _may_hold_memories(turn: Turn, run: Run | None) -> bool:
    if turn.intent == Intent.SOCIAL and turn.outcome == Outcome.RULE:  # as a recap is
        return True
    steps = run.steps if turn.model and run else []
    return any(step["node"] == "learner_data" or _RECALLED.match(step.get("decision") or "") for step in steps)


def _may_hold_records(turn: Turn) -> bool:
    cited = [citation.passage_id for citation in load_citations(turn.citations)]
    if NO_PASSAGE in cited or turn.path_id or turn.intent in (Intent.PLAN, Intent.PRACTICE):
        return True
    if turn.outcome == Outcome.NOT_COVERED:
        return False
    if turn.intent == Intent.ADMINISTRATIVE:
        return not cited
    return turn.intent == Intent.REVIEW or "analytical" in agents_of(turn.strategy)
