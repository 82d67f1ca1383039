"""Nodes that deal with a question that was posed earlier."""

from dataclasses import replace

from django.db import transaction

from agents import coach
from agents.coach import Voice
from agents.translator import Detection
from domain.practice import Offer, OfferKind, Practice, Scope
from domain.vocabulary import Intent
from learners.items import Item
from learners.models import PosedExercise
from learners.practice import Outlook, close, note_help, record_answer
from orchestrator.engine import Step
from orchestrator.models import EXPLAINS, Outcome, Turn
from orchestrator.practice.asking import pointer_to
from orchestrator.practice.feedback import feedback_on
from orchestrator.practice.moves import Move
from orchestrator.practice.replies import Coaching
from orchestrator.tutor.history import History
from orchestrator.tutor.teaching import stylist_of
from storage.leases import Lease

State = PosedExercise.State


def mark_answer(move: Move, detection: Detection, turn: Turn, lease: Lease, step: Step) -> Coaching:
    posed, say = move.exercise, Voice(detection.language)
    if item := _item_if_open(posed, Outlook(turn.enrolment), turn, lease):
        with transaction.atomic():
            lease.write()
            if _was_taught_since(posed, turn):
                note_help(posed)
            record_answer(posed, item, move.response, turn.pk)
    if not (item and posed.closed_by == turn.pk):
        step.decision = f"not marked: {posed.state}"
        return _too_late(posed, say)
    step.decision = f"{posed.item}: {'right' if posed.correct else 'wrong'}{', aided' if posed.aided else ''}"
    # A new outlook, as the answer has changed it.
    feedback = feedback_on(posed, item, Outlook(turn.enrolment), stylist_of(turn, detection), say)
    reminder = [say("earlier_question"), posed.exercise.stem] if move.is_late else []
    return replace(feedback, paragraphs=[*reminder, *feedback.paragraphs])


def give_hint(move: Move, detection: Detection, history: History, turn: Turn, lease: Lease) -> Coaching:
    posed, outlook, say = move.exercise, Outlook(turn.enrolment), Voice(detection.language)
    if (item := _item_if_open(posed, outlook, turn, lease)) is None:
        return _too_late(posed, say)
    with transaction.atomic():
        lease.write()
        note_help(posed)
    already_said = "\n".join(past.reply for past in history.turns if past.practice.exercise == posed.pk)
    clue, pointer = coach.next_hint(posed.exercise, already_said, say), pointer_to(outlook, item, posed, say)
    hint = say("hint", hint=f"{clue} {pointer}") if clue else f"{say('no_more_hints')} {pointer}".strip()
    return _leaving_open(posed, outlook, [hint, say("after_hint")])


def ask_again(move: Move, detection: Detection, turn: Turn, lease: Lease) -> Coaching:
    posed, outlook, say = move.exercise, Outlook(turn.enrolment), Voice(detection.language)
    if _item_if_open(posed, outlook, turn, lease) is None:
        return _too_late(posed, say)
    how = coach.how_to_answer(posed.exercise.kind, posed.exercise.multiple, say)
    return _leaving_open(posed, outlook, [f"{say('unreadable')} {say('still_open')}", say("how", how=how)])


def skip_question(move: Move, detection: Detection, turn: Turn, lease: Lease) -> Coaching:
    posed, say = move.exercise, Voice(detection.language)
    _close(posed, State.SKIPPED, turn, lease)
    if posed.closed_by != turn.pk:
        return _too_late(posed, say)
    return Coaching([f"{say('skipped')} {say('offer_another')}"], _offering_another(posed))


def stop_practice(move: Move, detection: Detection, turn: Turn, lease: Lease) -> Coaching:
    if move.posed:
        _close(move.posed, State.SKIPPED, turn, lease)
    return Coaching([Voice(detection.language)("stopped")], intent=Intent.SOCIAL)


def _item_if_open(posed: PosedExercise, outlook: Outlook, turn: Turn, lease: Lease) -> Item | None:
    """A question expires with time, and as soon as its item or material is closed to the student."""
    item = outlook.item_of(posed)
    if item and (posed.is_open or (posed.state == State.ANSWERED and posed.closed_by == turn.pk)):
        return item
    _close(posed, State.EXPIRED, turn, lease)
    return None


def _close(posed: PosedExercise, state: PosedExercise.State, turn: Turn, lease: Lease) -> None:
    with transaction.atomic():
        lease.write()
        close(posed, state, turn.pk)


def _was_taught_since(posed: PosedExercise, turn: Turn) -> bool:
    """In any conversation."""
    later = turn.enrolment.turns.filter(created_at__gt=posed.posed_at)
    return later.filter(outcome__in=(*EXPLAINS, Outcome.OUTSIDE)).exclude(intent=Intent.MOTIVATIONAL).exists()


def _leaving_open(posed: PosedExercise, outlook: Outlook, paragraphs: list[str]) -> Coaching:
    concept = None if posed.concept_is_secret else outlook.named(posed.concept_id)
    return Coaching(paragraphs, Practice(exercise=posed.pk), topic=concept.name if concept else "")


def _too_late(posed: PosedExercise, say: Voice) -> Coaching:
    return Coaching([f"{say(f'closed_{posed.state}')} {say('offer_practice')}"], _offering_another(posed))


def _offering_another(posed: PosedExercise) -> Practice:
    return Practice(offer=Offer(kind=OfferKind.ANOTHER, scope=Scope(**posed.scope)))
