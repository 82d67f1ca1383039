"""The notes that a turn leaves: drafted by code while it runs, and written when it commits."""

from dataclasses import dataclass, field
from textwrap import shorten

from agents import secretary
from domain.vocabulary import Intent
from learners.models import Note
from learners.profile.notes import displaced, note_another_answer, write_notes
from learners.profile.recalling import Cue, pack
from orchestrator.models import EXPLAINS, Outcome, Turn
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question, embedding_of

LONGEST_TOPIC = 100  # characters


@dataclass(frozen=True)
class Jottings:
    """A run's trace shows a note by its id alone."""

    question: Note | None = None
    facts: list[Note] = field(default_factory=list)
    followed_up: int | None = None  # the id of the note on the question that this turn answers again
    kept: list[Note] = field(default_factory=list)


def jot_down(
    turn: Turn,
    question: Question,
    said: list[secretary.Fact],
    cue: Cue,
    material: Material,
    history: History,
    kept: list[Note],
) -> Jottings:
    if history.gave_support_lately or question.intent == Intent.ADMINISTRATIVE:
        return Jottings()
    facts = []
    for fact in said:
        embedding = embedding_of(fact.text)
        facts.append(_note(turn, fact.kind, fact.text, vector=pack(embedding.vector), embedder_name=embedding.model))
    if question.follow_up:
        answers = {past.answer.turn_id for past in history.thread}
        noted = (note.pk for note in kept if note.kind == Note.Kind.QUESTION and note.turn_id in answers)
        return Jottings(None, facts, next(noted, None), kept)
    is_about_the_subject = question.intent in (Intent.CONCEPTUAL, Intent.PROCEDURAL)
    return Jottings(_of_question(turn, cue, material) if is_about_the_subject else None, facts, None, kept)


def write_down(turn: Turn, jottings: Jottings, outcome: object) -> None:
    was_answered = outcome in (*EXPLAINS, Outcome.OUTSIDE)
    if was_answered and jottings.followed_up:
        note_another_answer(jottings.followed_up, turn.pk)
    if notes := [*([jottings.question] if jottings.question and was_answered else []), *jottings.facts]:
        write_notes(turn.enrolment, notes, displaced(jottings.kept, notes))


def _of_question(turn: Turn, cue: Cue, material: Material) -> Note | None:
    source = next((source for source in material.sources if source.citation.is_of_material), None)
    heading = (source.heading or source.citation.title) if source else ""
    # A topic is cut from the student's words, so beside anything private the material's own must do.
    is_private = secretary.is_private(turn.message) or secretary.is_private(cue.topic)
    topic = shorten(heading if is_private else cue.topic or heading, LONGEST_TOPIC, placeholder="")
    if not topic:
        return None
    return _note(
        turn,
        Note.Kind.QUESTION,
        topic,
        vector="" if is_private else pack(cue.vector),
        embedder_name=cue.embedder_name,
        concept_id=cue.concept_id,
        document_id=source.citation.document_id if source else None,
    )


def _note(turn: Turn, kind: str, text: str, **fields: object) -> Note:
    place = {"enrolment_id": turn.enrolment_id, "conversation_id": turn.conversation_id, "turn_id": turn.pk}
    return Note(kind=kind, text=text, at=turn.created_at, **place, **fields)
