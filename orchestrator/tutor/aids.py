"""Nodes that answer a request for help with one step of a path. Practice and the teaching agents do the rest."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from django.db import transaction

from agents.planner import aids
from agents.receiver import Reading
from agents.teaching import Source
from agents.translator import Detection
from courses.access import clearance_of
from domain.bloom import Bloom
from domain.practice import AidKind, Scope, load_controls
from domain.scaffolding import MASTERED_FROM, HelpLevel, Scaffold, level_for
from domain.vocabulary import Basis, Intent, Level, Sentiment
from inference.errors import ModelUnavailable
from inference.models import chat_model
from knowledge.citing import citables
from knowledge.search import is_example
from learners.graded import Asking, Match, profile_and_documents, recognise
from learners.mastery import standings
from learners.paths.showing import VisibleStep, visible_step
from learners.practice import Outlook, holds_key, note_help
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.practice.moves import Act, Move, read_move
from orchestrator.practice.replies import Coaching
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.remembering import Heard, Profile
from orchestrator.tutor.routing import Route
from orchestrator.tutor.understanding import Embedding, Question, course_language
from rl.choice import Choice
from storage.leases import Lease

TOKENS_FOR_THE_RULES = 350
_WRITERS = {AidKind.SUMMARY: "pedagogical", AidKind.EXAMPLE: "technical", AidKind.EXERCISE: "technical"}


@dataclass(frozen=True)
class Aided:
    """What is asked for, about a step that this student may see."""

    kind: AidKind
    step: VisibleStep
    sources: list[Source] = field(repr=False)  # in reading order

    @property
    def subject(self) -> str:
        return self.step.concept_name or self.step.title


def is_aid(turn: Turn) -> str:
    return "aid" if load_controls(turn.controls).aid else "go on"


def find_step(turn: Turn, step: Step) -> Aided | None:
    aid = load_controls(turn.controls).aid
    assert aid
    step.decision = aid.kind
    found, sources = _step_with_sources(aid.step, turn)
    return Aided(aid.kind, found, sources) if found and sources else None


def choose_question(
    aided: Aided | None, message: str, reading: Reading, heard: Heard, history: History, turn: Turn
) -> Move:
    """A button's words are never the answer to an open question."""
    move = Move(posed=read_move(message, reading, heard, history, turn).posed, by_controls=True)
    if aided is None or aided.kind not in (AidKind.EXERCISE, AidKind.CHECK):
        return move
    outlook, concept = Outlook(turn.enrolment), aided.step.concept_id
    latest = next((posed.item for posed in outlook.past if posed.posed_by != turn.pk), None)
    just_seen = latest if latest in outlook.questions_ago else None
    for scope in (*([Scope.of(concept)] if concept else []), Scope(passages=aided.step.passage_ids)):
        if any(item.evidence_key != just_seen for item in outlook.items_in(scope)):
            return replace(move, act=Act.POSE, scope=scope, with_hint=aided.kind is AidKind.EXERCISE)
    return move


def kind_of_aid(aided: Aided | None, move: Move) -> str:
    if aided is None:
        return "no such step"
    return "question" if move.act is Act.POSE else "self-check" if aided.kind is AidKind.CHECK else "lesson"


def step_gone(detection: Detection) -> Coaching:
    return Coaching(aids.step_gone(detection.language), intent=Intent.SOCIAL)


def self_check(aided: Aided | None, detection: Detection) -> Coaching:
    assert aided
    return Coaching(aids.self_check(aided.subject, detection.language), topic=aided.subject)


def frame(aided: Aided | None, detection: Detection) -> Question:
    """The agent reads code's request, so the message cannot turn an aid to another subject."""
    assert aided
    subject = aided.step.title if aided.kind is AidKind.SUMMARY else aided.subject
    request = aids.request_for(aided.kind, subject, detection.language)
    return Question(Intent.CONCEPTUAL, request, aided.subject, aided.subject)


def find_graded_work(aided: Aided | None, message: str, embedding: Embedding, turn: Turn, step: Step) -> Graded | None:
    """In the message, which later prompts would show, or in the step. To teach the same topic is not enough."""
    assert aided
    in_message = recognise(turn.enrolment, Asking(message, embedding.vector, embedding.model))
    for match in chain([in_message], (_work_set_out_in(source, turn) for source in aided.sources)):
        if match and match.help_level != HelpLevel.FULL:
            step.decision = f"{match.help_level}, known by {match.way}"
            return Graded(match.title, match.help_level, match.work_id, match.excerpt, match.topic_words)
    return None


def choose_approach(aided: Aided | None, turn: Turn, graded: Graded | None) -> Approach:
    assert aided
    concept = aided.step.concept_id
    standing = standings(turn.enrolment_id, [concept]).get(concept) if concept else None
    mastery = standing.probability if standing and standing.is_established else None
    if graded or aided.kind is AidKind.SUMMARY:
        return Approach(concept, mastery)
    if aided.kind is AidKind.EXERCISE:
        return Approach(concept, mastery, scaffold=Scaffold.HINTS)
    scaffold = Scaffold.DIRECT if mastery and mastery >= MASTERED_FROM else Scaffold.WORKED
    return Approach(concept, mastery, scaffold=scaffold, bloom=Bloom.APPLY)


def set_level(reading: Reading, approach: Approach, history: History) -> Reading:
    """A button's words say nothing of the student's level or mood."""
    so_far = Level(history.usable[-1].level) if history.usable else reading.level
    level = so_far if approach.mastery is None else level_for(approach.mastery)
    return replace(reading, level=level, sentiment=Sentiment.NEUTRAL)


def take_passages(aided: Aided | None, question: Question, step: Step) -> Material:
    assert aided
    sources = aided.sources
    if aided.kind is AidKind.SUMMARY:
        with suppress(ModelUnavailable):
            room = chat_model(_WRITERS[aided.kind]).prompt_budget - TOKENS_FOR_THE_RULES
            sources = aids.spread_over(sources, room)
    else:
        sources = aids.nearest_first(sources, aided.subject)
        if aided.kind is AidKind.EXAMPLE:
            sources.sort(key=lambda source: not is_example(source.text))
    step.decision = f"passages: {len(sources)} of {len(aided.sources)}"
    return Material(sources, question.query, topic=question.topic)


def note_help_given(material: Material, move: Move, turn: Turn, lease: Lease) -> None:
    """An open question whose answer is about to be shown no longer counts as unaided."""
    posed, language = move.posed, course_language(turn)
    if posed and any(holds_key(source.text, posed.exercise, language) for source in material.sources):
        with transaction.atomic():
            lease.write()
            note_help(posed)


def choose_writer(aided: Aided | None) -> Route:
    assert aided
    writer = _WRITERS[aided.kind]
    return Route(Choice(writer, Basis.RULE, "This aid of a step always goes there."), [writer])


def what_to_quote(aided: Aided | None = None, material: Material | None = None) -> str:
    return "the step" if aided and material and material.sources else "the search"


def choose_extracts(aided: Aided | None, material: Material, profile: Profile) -> Material:
    assert aided
    if aided.kind is not AidKind.SUMMARY:
        return replace(material, sources=material.sources[:1])
    return replace(
        material, sources=aids.key_points(material.sources, is_short=bool(profile.preferences.short_answers))
    )


def quote_extracts(aided: Aided | None, material: Material, detection: Detection) -> Answer:
    assert aided
    has_example = is_example(material.sources[0].text)
    reply = aids.from_extracts(aided.kind, aided.subject, material.sources, detection.language, has_example=has_example)
    return Answer(reply, Outcome.QUOTED)


def stay_on_step(material: Material, question: Question, history: History, turn: Turn) -> Material:
    """A follow-up to an aid, or a try at its task, is answered from the step even if a search finds nothing."""
    first = next(iter(history.thread), None)
    if not (first and first.aid and (question.follow_up or question.query == first.query)):
        return material
    own = aids.nearest_first(_step_with_sources(first.aid.step, turn)[1], first.topic)
    sources = [*own, *material.sources] if question.query == first.query else [*material.sources, *own]
    unique = {source.citation.passage_id: source for source in sources}
    return replace(material, sources=list(unique.values()), query=material.query or question.query, is_overview=False)


def _step_with_sources(step_id: int, turn: Turn) -> tuple[VisibleStep | None, list[Source]]:
    clearance = clearance_of(turn.enrolment)
    if (found := visible_step(turn.enrolment, clearance, step_id)) is None:
        return None, []
    readable = citables(clearance, found.passage_ids)
    return found, [Source(readable[pk].heading, readable[pk].citation) for pk in found.passage_ids if pk in readable]


def _work_set_out_in(source: Source, turn: Turn) -> Match | None:
    if (match := recognise(turn.enrolment, Asking(source.text))) is None:
        return None
    work, its_documents = profile_and_documents(match.work_id)
    return match if source.citation.document_id in its_documents or work.is_given_away_by(source.text) else None
