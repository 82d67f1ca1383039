"""Ending an open question. Only the first turn to do so counts, and it may do so again."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from domain.exercises import Response, mark
from learners.items import Item
from learners.mastery import Observation, Source, record_evidence, standings
from learners.models import PosedExercise

KEY_IS_FRESH = timedelta(minutes=5)


def close(posed: PosedExercise, state: PosedExercise.State, turn_id: UUID) -> bool:
    """Whether this call closed it. Either way, `posed` then shows what is stored."""
    still_open = PosedExercise.objects.filter(pk=posed.pk, state=PosedExercise.State.OPEN)
    closed = still_open.update(state=state, closed_by=turn_id, closed_at=timezone.now())
    posed.refresh_from_db()
    return bool(closed)


def note_help(posed: PosedExercise) -> None:
    PosedExercise.objects.filter(pk=posed.pk, state=PosedExercise.State.OPEN).update(aided=True)


@transaction.atomic
def record_answer(posed: PosedExercise, item: Item, response: Response | None, turn_id: UUID) -> None:
    """Mark it and count it as evidence. No response is "I don't know", which is wrong."""
    if not close(posed, PosedExercise.State.ANSWERED, turn_id):
        return
    marking = mark(posed.exercise, response or Response())
    concepts = [item.concept_id] if item.concept_id else []
    posed.concept_id = item.concept_id  # a teacher may have corrected it meanwhile
    posed.response = response.model_dump_json() if response else ""
    posed.correct = marking.correct
    posed.aided = posed.aided or _saw_the_key_lately(posed)
    posed.mastery_before = _mastery(posed)
    # Help makes a right answer say less about the student, but not a wrong one.
    aided = posed.aided and marking.score > 0
    observation = Observation(
        Source.PRACTICE, str(posed.pk), posed.item, concepts, marking.score, timezone.now(), aided
    )
    record_evidence(posed.enrolment, observation)
    posed.mastery_after = _mastery(posed)
    posed.save()


def _saw_the_key_lately(posed: PosedExercise) -> bool:
    others = PosedExercise.objects.filter(enrolment=posed.enrolment_id, item=posed.item).exclude(pk=posed.pk)
    return others.filter(state=PosedExercise.State.ANSWERED, closed_at__gt=posed.posed_at - KEY_IS_FRESH).exists()


def _mastery(posed: PosedExercise) -> float | None:
    if posed.concept_id is None:
        return None
    standing = standings(posed.enrolment_id, [posed.concept_id]).get(posed.concept_id)
    return standing.probability if standing else None
