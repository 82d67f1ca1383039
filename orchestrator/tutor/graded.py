"""Nodes that recognise a message about an open assignment or quiz, and keep its solution out of reach."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.teaching import Source
from agents.translator import Detection
from courses.access import clearance_of
from domain.page import Page
from domain.scaffolding import HelpLevel
from domain.strategies import RULE_STRATEGIES
from domain.vocabulary import Intent
from knowledge.citing import citables
from learners.graded import Asking, Guarded, Match, recognise
from orchestrator.attachments.excerpts import parts_of
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.gathering import MOST_SOURCES, Material, Searcher
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Embedding, Question, embedding_of

_ASIDES = (Intent.ADMINISTRATIVE, Intent.SOCIAL, Intent.PRACTICE, Intent.PLAN)
_A_PROBLEM = 700  # characters


@dataclass(frozen=True)
class Graded:
    title: str  # empty if the student may be unable to see the work
    help_level: HelpLevel
    work_id: int
    excerpt: str = ""  # what an assignment asks, where the message only names it
    topic_words: str = ""  # the excerpt's or the message's, without the problem's own names and figures

    @property
    def is_limited(self) -> bool:
        return self.help_level != HelpLevel.FULL


def find_graded(
    message: str,
    page: Page,
    question: Question,
    embedding: Embedding,
    history: History,
    turn: Turn,
    step: Step,
    attached: Attached | None = None,
) -> Graded | None:
    asking = Asking(
        message,
        embedding.vector,
        embedding.model,
        page.module,
        earlier=[past.graded_work_id for past in history.turns if past.intent not in _ASIDES],
        said_before=[past.message for past in history.usable],
        leans_on_history=question.follow_up or question.query != message,
        is_aside=question.intent in _ASIDES,
    )
    matches = [recognise(turn.enrolment, asking), *_in_files(attached or Attached(), asking, turn)]
    match = min(filter(None, matches), key=lambda match: list(HelpLevel).index(match.help_level), default=None)
    if not match:
        return None
    step.decision = f"{match.help_level}, known by {match.way}"
    return Graded(match.title, match.help_level, match.work_id, match.excerpt, match.topic_words)


def _in_files(attached: Attached, asking: Asking, turn: Turn) -> Iterator[Match | None]:
    """As if each file were pasted, and each of its parts: a problem is easily lost among pages of other text."""
    if not (attached.readable and turn.enrolment.course.graded_work.exists()):
        return
    for file in attached.readable:
        for text in dict.fromkeys([file.text, *parts_of(file.text, _A_PROBLEM)]):
            vector = embedding_of(text).vector if asking.embedder_name else None
            yield recognise(turn.enrolment, replace(asking, message=text, vector=vector, is_aside=False))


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


def without_solutions(
    material: Material, detection: Detection, turn: Turn, step: Step, graded: Graded | None = None
) -> Material:
    """Every passage that a model reads may be cited, and a citation shows its text."""
    if not (graded and graded.is_limited):
        return material
    work = Guarded.of(graded.work_id)

    def is_safe(source: Source) -> bool:
        return not work.holds_back(source.citation, source.heading)

    kept = [replace(source, disputes=()) for source in material.sources if is_safe(source)]
    step.decision = f"left out: {len(material.sources) - len(kept)}"
    if len(kept) < len(material.sources):  # the work's own text will have crowded out what teaches it
        known = {source.citation.passage_id for source in material.sources}
        more = filter(is_safe, _sources_on(graded.topic_words, detection, turn))
        kept += [source for source in more if source.citation.passage_id not in known]
    return replace(material, sources=kept[: max(MOST_SOURCES, len(material.sources))])


def _sources_on(words: str, detection: Detection, turn: Turn) -> list[Source]:
    if not words:
        return []
    clearance, embedding = clearance_of(turn.enrolment), embedding_of(words)
    findings = Searcher(clearance, detection.language, lambda _: embedding.vector, embedding.model).find(words)
    order = [hit.passage_id for hit in findings.hits]
    found = citables(clearance, order)
    return [Source(found[pk].heading, found[pk].citation) for pk in order if pk in found]


def history_to_show(history: History, graded: Graded | None = None) -> History:
    """A reply that nobody reviews must not be written with a graded problem in view."""
    if graded and graded.is_limited:
        return history
    return replace(history, turns=[past for past in history.turns if past.help_level in ("", HelpLevel.FULL)])
