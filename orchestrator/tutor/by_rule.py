"""Nodes in which code alone writes the reply."""

from collections.abc import Sequence
from math import ceil

from agents import empathetic, librarian, moodle
from agents.moodle import Enquiry, Report
from agents.teaching import Source
from agents.translator import Detection
from courses.access import clearance_of
from domain.citations import Citation
from domain.records import Records
from domain.scaffolding import Scaffold
from domain.vocabulary import Intent
from knowledge.outline import outline
from orchestrator.models import Outcome, Turn
from orchestrator.tutor import pointers
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from orchestrator.tutor.records import is_for_students_only, local_time
from orchestrator.tutor.understanding import Question

TOPICS_TO_SUGGEST = 6
_PASSAGES: dict[Scaffold | None, int] = {Scaffold.WORKED: 3, Scaffold.HINTS: 1, Scaffold.CHALLENGE: 1}


def small_talk(message: str, detection: Detection, turn: Turn, verdict: int = 0) -> Answer:
    title = turn.enrolment.course.title
    reply = empathetic.small_talk(message, detection.language, title, _topics(turn), pleased=verdict > 0)
    return Answer(reply, Outcome.RULE)


def ask_what_is_meant(question: Question, detection: Detection) -> Answer:
    if question.lacks_its_file:
        return Answer(librarian.no_file(detection.language), Outcome.RULE)
    return Answer(empathetic.nothing_to_follow(detection.language), Outcome.RULE)


def answer_from_records(
    material: Material, detection: Detection, turn: Turn, enquiry: Enquiry | None = None, records: Records | None = None
) -> Answer:
    own = [source for source in material.sources if not source.citation.is_from_a_tool]
    outside = [source for source in material.sources if source.citation.is_from_a_tool]
    if enquiry is None:
        report = moodle.without_records(own, detection.language)
    elif is_for_students_only(enquiry, turn):
        report = moodle.for_staff(enquiry, own, detection.language)
    elif records is None:
        report = moodle.from_material(own, detection.language)
    else:
        report = moodle.answer(enquiry, records, own, detection.language, local_time(turn))
    quoted = librarian.quote_instead(outside, detection.language) if outside else []
    paragraphs = [*report.paragraphs, *quoted] if report.citations else [*quoted, *report.paragraphs]
    return Answer(paragraphs, Outcome.RULE, [*report.citations, *_citations(outside)])


def suggest_self_test(material: Material, detection: Detection, turn: Turn) -> Answer:
    by_heading = {source.heading: source for source in material.sources if source.heading}
    reply = librarian.self_test(list(by_heading) or _topics(turn), detection.language)
    return Answer(reply, Outcome.RULE, _citations(list(by_heading.values())))


def say_not_covered(detection: Detection, turn: Turn) -> Answer:
    return Answer(librarian.not_covered(_topics(turn), detection.language), Outcome.NOT_COVERED)


def quote_material(
    message: str,
    question: Question,
    approach: Approach,
    material: Material,
    history: History,
    detection: Detection,
    turn: Turn,
    progress: Report | None = None,
) -> Answer:
    progress = progress or Report()
    encouragement = empathetic.encouragement(detection.language) if question.intent == Intent.MOTIVATIONAL else []
    if encouragement or progress.paragraphs:
        return Answer([*encouragement, *progress.paragraphs], Outcome.QUOTED, progress.citations)
    if not material.sources:
        return say_not_covered(detection, turn)
    language, topic = detection.language, material.topic or question.topic
    if approach.scaffold is Scaffold.SOCRATIC:
        return Answer(librarian.task(approach.scaffold, topic, language), Outcome.QUOTED)
    is_demanded = question.follow_up and pointers.wants_it_explained(message)
    sources = _to_quote(question, material, History([]) if is_demanded else history)
    if not material.is_overview:
        most = _PASSAGES.get(approach.scaffold, librarian.PASSAGES_TO_QUOTE)
        sources = [*sources[:most], *(source for source in sources[most:] if source.citation.is_from_a_tool)]
    reply = [*librarian.builds_on(material.prerequisites, language), *librarian.quote_instead(sources, language)]
    return Answer([*reply, *librarian.task(approach.scaffold, topic, language)], Outcome.QUOTED, _citations(sources))


def _to_quote(question: Question, material: Material, history: History) -> list[Source]:
    """What the student has just read is left out, unless a new question has nothing else."""
    recent = history.thread if question.follow_up or question.query != question.text else []
    seen = {passage for past in recent if past.outcome == Outcome.QUOTED for passage in past.passage_ids}
    unseen = [source for source in material.sources if source.citation.passage_id not in seen]
    sources = unseen if unseen or question.follow_up else material.sources
    if material.is_overview:
        return sources[:: ceil(len(sources) / librarian.PASSAGES_IN_AN_OVERVIEW) or 1]
    return sources


def _topics(turn: Turn) -> list[str]:
    return outline(clearance_of(turn.enrolment), TOPICS_TO_SUGGEST)


def _citations(sources: Sequence[Source]) -> list[Citation]:
    return [source.citation for source in sources]
