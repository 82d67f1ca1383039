"""Nodes that work out what the student means, and what they thought of the last answer."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from agents import ethical, receiver, translator
from agents.receiver import Reading
from agents.synthesis import without_markers
from agents.translator import Detection
from courses.previews import is_preview
from domain.citations import load_citations
from domain.practice import load_controls, load_practice
from domain.vocabulary import Intent, Language
from inference.embedding import Vectors
from inference.models import chat_model, embedder_if_ready
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.turns.rating import rated_answer
from orchestrator.tutor.history import TURNS_REMEMBERED, History, PastTurn
from rl.cells import Source
from rl.keywords import keyword_reward
from rl.models import Reward
from rl.table import record_reward
from storage.leases import Lease, Status
from storage.prepared import prepared


@dataclass(frozen=True)
class Embedding:
    vector: Vectors | None = None
    model: str = ""


@dataclass(frozen=True)
class Question:
    """What is to be answered: the message itself or, for a follow-up, the question that it follows."""

    intent: Intent
    text: str
    topic: str
    query: str
    follow_up: bool = False
    other_queries: tuple[str, ...] = ()  # to try in turn if the material does not cover `query`
    new_subject: str = ""  # of "what about X?", which may either add to the topic or leave it
    about_the_page: bool = False  # its own passages come before `query`
    wants_prerequisites: bool = False
    about_a_file: bool = False
    lacks_its_file: bool = False  # it is about an attachment, and the conversation has none


def recall(turn: Turn) -> History:
    if turn.number == 1:
        return History([])
    remembered: list[PastTurn] = []
    for past in _earlier(turn.conversation_id, turn.number):
        if past.outcome != Outcome.STOPPED:
            remembered.append(_remember(past, past.reward, turn))
        elif past.message != (remembered[-1] if remembered else turn).message:  # unless it was sent again
            remembered.append(_remember(past, 0, turn))  # as if rated, so that no later message rewards it
    return History(remembered[::-1])


@prepared
def _earlier(conversation_id: UUID, before: int) -> QuerySet[Any]:
    return (
        Turn.objects.filter(conversation=conversation_id, number__lt=before)
        .filter(Q(status=Status.DONE) | Q(outcome=Outcome.STOPPED))
        .annotate(reward=Subquery(Reward.objects.filter(turn_id=OuterRef("pk")).values("value")))
        .order_by("-number")[:TURNS_REMEMBERED]
    )


def _remember(past: Turn, reward: int | None, current: Turn) -> PastTurn:
    past.enrolment = current.enrolment  # the same for the whole conversation, and already loaded
    citations, practice = load_citations(past.citations), load_practice(past.practice)
    # A model would copy the invitation to a check, which is code's to make.
    reply = past.reply if practice.card else past.reply.removesuffix(practice.ending).rstrip()
    return PastTurn(
        message=past.message,
        reply=without_markers(reply, citations),
        language=past.language,
        intent=past.intent,
        level=past.level,
        sentiment=past.sentiment,
        topic=past.topic,
        query=past.query or past.message,
        follow_up=past.follow_up,
        outcome=past.outcome,
        scaffold=past.scaffold,
        concept_id=past.concept_id,
        practice=practice,
        aid=load_controls(past.controls).aid,
        graded_work_id=past.graded_work_id,
        help_level=past.help_level,
        passage_ids=[citation.passage_id for citation in citations],
        excerpts=[citation.excerpt for citation in citations],
        answer=rated_answer(past),
        reward=reward,
    )


def no_history() -> History:
    return History([])


def course_language(turn: Turn) -> Language:
    return Language.from_code(turn.enrolment.course.language, Language.ENGLISH)


def detect_language(message: str, history: History, turn: Turn, step: Step) -> Detection:
    so_far = Language.from_code(history.turns[-1].language if history.turns else "", course_language(turn))
    detection = translator.detect_language(message, so_far, first_message=not history.turns)
    step.decision = f"{detection.language} ({detection.confidence:.2f})"
    return detection


def keep_course_language(turn: Turn) -> Detection:
    return Detection(course_language(turn), confidence=0)


def triage(turn: Turn) -> str:
    return "signs of self-harm" if turn.wellbeing else "ordinary"


def embed(message: str, step: Step) -> Embedding:
    embedding = embedding_of(message)
    step.decision = embedding.model or "no embedding model yet"
    return embedding


def embedding_of(text: str) -> Embedding:
    embedder = embedder_if_ready()
    return Embedding(embedder.embed([text])[0], embedder.name) if embedder else Embedding()


def second_look(message: str, embedding: Embedding) -> str:
    """The meaning of a message can show what its wording did not."""
    embedder = embedder_if_ready()
    if embedder and embedding.vector is not None and ethical.resembles_self_harm(message, embedding.vector, embedder):
        return "signs of self-harm"
    return "ordinary"


def words_only() -> Embedding:
    return Embedding()


def read(message: str, embedding: Embedding, history: History, step: Step) -> Reading:
    embedder = embedder_if_ready() if embedding.model else None
    reading = receiver.read_message(message, embedding.vector, embedder, history.for_receiver())
    step.decision = f"{reading.intent} ({reading.certainty:.2f}), {reading.level}, {reading.sentiment}"
    return reading


def read_without_embedding(message: str, history: History, step: Step) -> Reading:
    return read(message, Embedding(), history, step)


def sure_of_intent(reading: Reading, turn: Turn) -> str:
    return "ask the model" if reading.unsure and turn.enrolment.course.model_assisted_routing else "go on"


def ask_intent(message: str, detection: Detection, reading: Reading, history: History, step: Step) -> Reading:
    model = chat_model("receiver")
    reading = receiver.ask_intent(message, detection.language, reading, history.for_receiver(), model, step.usage)
    step.decision = reading.intent
    return reading


def reward_previous(message: str, history: History, turn: Turn, lease: Lease, step: Step) -> int:
    if not history.turns:
        return 0
    verdict = keyword_reward(message)
    if is_preview(turn.enrolment):
        step.decision = f"{verdict:+d}, not counted in a preview"
        return verdict
    previous = history.turns[-1]
    if previous.reward is None:
        with transaction.atomic():
            lease.write()
            record_reward(previous.answer, verdict, Source.KEYWORDS)
    step.decision = f"{verdict:+d}" if previous.reward is None else "already rated"
    return verdict
