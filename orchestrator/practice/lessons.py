"""Nodes where practice meets teaching: a lesson about a question, and a question after a lesson."""

from dataclasses import replace
from typing import cast

from agents import coach
from agents.coach import Saying, Voice
from agents.synthesis import without_markers
from agents.translator import Detection
from domain.citations import load_citations
from domain.practice import Offer, OfferKind, Practice, Scope, dump
from domain.scaffolding import Scaffold
from domain.vocabulary import Intent, Language, Sentiment
from learners.models import PosedExercise
from learners.practice import Outlook, holds_key
from orchestrator.engine import Step
from orchestrator.models import EXPLAINS, Turn
from orchestrator.practice.moves import Move
from orchestrator.tutor.delivery import Delivery
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question, course_language

TURNS_BETWEEN_CHECKS = 3
_ENDS_WITH_ITS_OWN_TASK = (Scaffold.HINTS, Scaffold.SOCRATIC, Scaffold.CHALLENGE)


def ask_about_exercise(
    message: str, question: Question, detection: Detection, history: History, turn: Turn
) -> Question:
    """After a question or its feedback, "why?" and "what does option b mean?" ask for a lesson on it."""
    last = history.about_a_subject[-1] if history.about_a_subject else None
    if last is None or last.intent != Intent.PRACTICE:
        return question
    label = coach.part_meant(message) if question.intent != Intent.PRACTICE else None
    if not (question.follow_up or label is not None or coach.saying_in(message) is Saying.WHY):
        return question
    outlook = Outlook(turn.enrolment)
    posed = turn.enrolment.exercises.filter(pk=last.practice.exercise).first() if last.practice.exercise else None
    if posed is None or outlook.item_of(posed) is None:
        return Question(Intent.FOLLOWUP, message, "", message) if question.follow_up else question
    exercise = posed.exercise
    is_secret = posed.concept_is_secret and posed.state != PosedExercise.State.ANSWERED
    concept = None if is_secret else outlook.named(posed.concept_id)
    option = next((option.text for option in exercise.options if exercise.labels[option.id] == label), "")
    topic = option or (concept.name if concept else exercise.stem)
    text = Voice(detection.language)("explain_question", message=message, stem=exercise.stem)
    return Question(Intent.CONCEPTUAL, text, topic, topic, other_queries=(exercise.stem,))


def without_key(
    material: Material, question: Question, move: Move, history: History, turn: Turn, step: Step
) -> Material:
    """Every passage of a lesson may be quoted or cited, so one about an open question gets none that answers it."""
    if not _is_about_open_question(question, move, history):
        return material
    exercise, language = move.exercise.exercise, course_language(turn)
    kept = [
        replace(source, disputes=())
        for source in material.sources
        if not holds_key(f"{source.heading}\n{source.citation.excerpt}", exercise, language)
    ]
    step.decision = f"left out: {len(material.sources) - len(kept)}"
    return material if kept == material.sources else replace(material, sources=kept, paths=[], prerequisites=[])


def can_be_taught(question: Question, move: Move, history: History, material: Material | None = None) -> str:
    is_empty = material is not None and not material.sources
    return "only a hint" if is_empty and _is_about_open_question(question, move, history) else "go on"


def _is_about_open_question(question: Question, move: Move, history: History) -> bool:
    if not (move.posed and move.posed.is_open) or question.intent == Intent.PRACTICE:
        return False
    follows_one = question.follow_up and any(coach.part_meant(past.message) is not None for past in history.thread)
    return follows_one or move.posed.exercise.stem in question.text


def offer_check(
    delivery: Delivery,
    turn: Turn,
    step: Step,
    history: History | None = None,
    move: Move | None = None,
    verdict: int = 0,
) -> Delivery:
    fields = delivery.fields
    concept_id = cast(int | None, fields.get("concept_id"))
    if not (concept_id and history and move and _is_a_calm_lesson(fields) and verdict >= 0):
        return delivery
    if (move.posed and move.posed.is_open) or history.gave_support_lately or _would_nag(history, concept_id):
        return delivery
    outlook, scope = Outlook(turn.enrolment), Scope.of(concept_id)
    if not outlook.has_more_in(scope):
        return delivery
    prose = without_markers(str(fields["reply"]), load_citations(str(fields["citations"])))
    asks_its_own = prose.rstrip(' \n*_)"”»').endswith("?")
    invitation = "" if asks_its_own else Voice(Language(str(fields["language"])))("offer_check")
    offer = Offer(kind=OfferKind.CHECK, concept=outlook.named(concept_id), scope=scope)
    paragraphs, practice = [*delivery.paragraphs, *filter(None, [invitation])], Practice(ending=invitation, offer=offer)
    step.decision = "offered"
    fields = fields | {"reply": "\n\n".join(paragraphs), "practice": dump(practice)}
    return replace(delivery, paragraphs=paragraphs, fields=fields)


def go_on() -> None:
    pass


def _is_a_calm_lesson(fields: dict[str, object]) -> bool:
    return (
        fields["outcome"] in EXPLAINS
        and fields.get("intent") in (Intent.CONCEPTUAL, Intent.PROCEDURAL)
        and fields.get("sentiment") != Sentiment.NEGATIVE
        and not fields.get("help_level")
        and fields.get("scaffold") not in _ENDS_WITH_ITS_OWN_TASK
    )


def _would_nag(history: History, concept_id: int) -> bool:
    """An offer that was passed over is not made again for its concept, nor soon for another."""
    later = [*history.turns[1:], None]
    for ago, (past, after) in enumerate(reversed(list(zip(history.turns, later, strict=False)))):
        offer = past.practice.offer
        was_passed_over = offer and offer.kind is OfferKind.CHECK and not (after and after.practice.card)
        if offer and was_passed_over and (ago < TURNS_BETWEEN_CHECKS or offer.scope.sole_concept == concept_id):
            return True
    return False
