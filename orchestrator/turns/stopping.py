"""Ending a turn at the student's request. Its worker loses the lease, and so can write nothing more."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from inference.errors import ModelError
from orchestrator.models import Outcome, Run, Turn, TurnEvent
from orchestrator.models.turns import Stage
from orchestrator.tasks import wake_worker
from orchestrator.turns import doorbell
from orchestrator.turns.running import first_open_turn
from orchestrator.turns.stream import shown_after
from orchestrator.tutor.understanding import embedding_of, second_look
from storage.leases import Status


def stop_turn(turn: Turn) -> Turn:
    """The turn as it stands afterwards. One that has ended, or that has to be finished, is left alone."""
    if turn.is_open and not _may_need_support(turn):
        _stop(turn.pk)
    turn.refresh_from_db()
    return turn


def _may_need_support(turn: Turn) -> bool:
    has_been_read = turn.intent or turn.stage not in ("", Stage.READING)
    if turn.wellbeing or has_been_read:
        return turn.wellbeing
    try:
        return second_look(turn.message, embedding_of(turn.message)) != "ordinary"
    except ModelError:
        return False


@transaction.atomic
def _stop(turn_id: UUID) -> None:
    turn = Turn.objects.select_for_update(no_key=True).get(pk=turn_id)
    # An answer that has been marked has moved mastery, so the student must get to see the mark.
    if not turn.is_open or turn.enrolment.exercises.filter(closed_by=turn.pk).exists():
        return
    now, events = timezone.now(), list(turn.events.order_by("number"))
    was_read = any(event.kind == TurnEvent.Kind.PARAGRAPH for event in events)
    turn.status, turn.due_at, turn.finished_at = Status.CANCELLED, None, now
    turn.reply, turn.outcome = "\n\n".join(shown_after(events)), Outcome.STOPPED if was_read else ""
    turn.last_event += 1
    turn.save(update_fields=["status", "due_at", "finished_at", "reply", "outcome", "last_event"])
    turn.events.create(number=turn.last_event, kind=TurnEvent.Kind.CANCELLED)
    for run in turn.runs.filter(status=Run.Status.RUNNING):
        run.status, run.duration_ms = Run.Status.CANCELLED, run.milliseconds_until(now)
        run.save(update_fields=["status", "duration_ms"])
    transaction.on_commit(partial(doorbell.ring, doorbell.stop_bell(turn.pk)))
    transaction.on_commit(partial(doorbell.ring, turn.pk))
    if waiting := first_open_turn(turn):
        transaction.on_commit(partial(wake_worker, waiting))
