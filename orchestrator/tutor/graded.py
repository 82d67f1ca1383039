"""Nodes that recognise a message about an open assignment or quiz, and keep its solution out of reach."""

import re
from dataclasses import dataclass, replace

from domain.page import Page
from domain.scaffolding import HelpLevel
from domain.strategies import RULE_STRATEGIES
from domain.text import fold
from domain.vocabulary import Intent
from learners.graded import Asking, profile_and_documents, recognise
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Embedding, Question

_ASIDES = (Intent.ADMINISTRATIVE, Intent.SOCIAL, Intent.PRACTICE, Intent.PLAN)
_SOLUTIONS = re.compile(
    r"\b(?:solutions|(?:model|sample) (?:solution|answers?)|answer key|solucionario|soluciones|resuelt[oa]s)\b"
)


@dataclass(frozen=True)
class Graded:
    title: str  # empty if the student may be unable to see the work
    help_level: HelpLevel
    work_id: int
    excerpt: str = ""  # what an assignment asks, where the message only names it
    topic_words: str = ""  # the message's, without the problem's own names and figures

    @property
    def is_limited(self) -> bool:
        return self.help_level != HelpLevel.FULL


def find_graded(
    message: str, page: Page, question: Question, embedding: Embedding, history: History, turn: Turn, step: Step
) -> Graded | None:
    asking = Asking(
        message,
        embedding.vector,
        embedding.model,
        page.module,
        earlier=[past.graded_work_id for past in history.turns if past.intent not in _ASIDES],
        leans_on_history=question.follow_up or question.query != message,
        is_aside=question.intent in _ASIDES,
    )
    if not (match := recognise(turn.enrolment, asking)):
        return None
    step.decision = f"{match.help_level}, known by {match.way}"
    return Graded(match.title, match.help_level, match.work_id, match.excerpt, match.topic_words)


def is_graded(graded: Graded | None) -> str:
    return "graded" if graded else "ordinary"


def reframe(question: Question, graded: Graded | None) -> Question:
    """A problem's setting is not in the material, and "question 2 of the homework" is no question about deadlines."""
    assert graded
    others = filter(None, (question.query, *question.other_queries, graded.topic_words, graded.title))
    return replace(
        question,
        intent=Intent.PROCEDURAL if question.intent in RULE_STRATEGIES else question.intent,
        query=graded.excerpt or question.query,
        other_queries=tuple(others),
        about_the_page=False,
    )


def without_solutions(material: Material, step: Step, graded: Graded | None = None) -> Material:
    """Every passage that a model reads may be cited, and a citation shows its text."""
    if not (graded and graded.is_limited):
        return material
    work, own = profile_and_documents(graded.work_id)
    kept = [
        source
        for source in material.sources
        if source.citation.document_id not in own
        and not work.is_given_away_by(source.citation.excerpt)
        and not _SOLUTIONS.search(fold(f"{source.citation.title} {source.heading}"))
    ]
    step.decision = f"left out: {len(material.sources) - len(kept)}"
    return replace(material, sources=[replace(source, disputes=()) for source in kept])


def history_to_show(history: History, graded: Graded | None = None) -> History:
    """A reply that nobody reviews must not be written with a graded problem in view."""
    if graded and graded.is_limited:
        return history
    return replace(history, turns=[past for past in history.turns if past.help_level in ("", HelpLevel.FULL)])
