"""One attempt at a turn: claim it, run the tutor's flow, and commit the result."""

import logging
import threading
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import InboxItem
from domain.log_context import logging_for
from domain.page import Page
from inference.models import without_chat_model
from orchestrator.charging import CAP_REACHED, charge_turn, charging_if_stopped
from orchestrator.engine import Runner, Trace
from orchestrator.models import Run, Turn
from orchestrator.privacy.masking import masking_for
from orchestrator.turns import doorbell
from orchestrator.turns.holding import may_spend
from orchestrator.turns.stages import STAGE_OF_NODE
from orchestrator.turns.stream import ReplyStream
from orchestrator.tutor.delivery import Delivery, give_up, known_so_far
from orchestrator.tutor.flow import TUTOR
from orchestrator.tutor.remembering import learn_from_turn
from storage import writing
from storage.leases import OPEN_STATUSES, LeaseLost, Status, claim
from storage.prepared import prepared

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


def run_turn(turn_id: UUID) -> UUID | None:
    """Answer the turn if it is due, and return the one that was waiting behind it. Safe to call at any time."""
    turn = next(iter(_queued(turn_id)), None)
    if turn is None or not _is_next(turn):
        return None
    stopped = threading.Event()
    with (
        logging_for(turn.pk),
        doorbell.listening(doorbell.stop_bell(turn.pk), stopped.set),
        masking_for(turn.enrolment),
    ):
        return _attempt(turn, stopped)


def _attempt(turn: Turn, stopped: threading.Event) -> UUID | None:
    with transaction.atomic():
        lease = claim(turn)
        if lease is None:
            return None
        if turn.attempt > 1:
            turn.runs.filter(status=Run.Status.RUNNING).update(status=Run.Status.ABANDONED)
        run = Run(turn=turn, flow=TUTOR.name, attempt=turn.attempt)
        writing.insert(run)
        stream = ReplyStream(turn, lease, lambda: known_so_far(turn, runner.values))
        stream.start()

    def heartbeat() -> None:
        if stopped.is_set():  # if the ring is lost, the next write finds out
            raise LeaseLost
        lease.keep_alive()

    runner = Runner(TUTOR, heartbeat, on_slow=lambda node: stream.tell(STAGE_OF_NODE.get(node)))
    try:
        with charging_if_stopped(turn, run, runner.trace):
            if turn.attempt > MAX_ATTEMPTS:  # the turn itself may be what kills its workers
                values: Mapping[str, Any] = {"delivery": give_up(turn)}
            else:
                page = Page.model_validate_json(turn.page or "{}")
                with nullcontext() if may_spend(turn, heartbeat) else without_chat_model(CAP_REACHED):
                    values = runner.run(message=turn.message, page=page, turn=turn, lease=lease, stream=stream)
            _commit(turn, values, stream, run, runner.trace)
            logger.info("Attempt %d ended: %s", turn.attempt, values["delivery"].fields["outcome"])
    except LeaseLost:
        if not stopped.is_set():
            logger.warning("Attempt %d at turn %s lost its lease", turn.attempt, turn.pk)
        return None
    return first_open_turn(turn)


def _is_next(turn: Turn) -> bool:
    return turn.number == 1 or turn.wellbeing or first_open_turn(turn) == turn.pk


def first_open_turn(turn: Turn) -> UUID | None:
    return next(iter(_open_turns(turn.conversation_id)), None)


@prepared
def _open_turns(conversation_id: UUID) -> QuerySet[Turn, UUID]:
    open_turns = Turn.objects.filter(conversation=conversation_id, status__in=OPEN_STATUSES)
    return open_turns.order_by("number").values_list("pk", flat=True)


@prepared
def _queued(turn_id: UUID) -> QuerySet[Turn]:
    turns = Turn.objects.select_related("enrolment__person", "enrolment__course__site", "enrolment__course__policy")
    return turns.filter(pk=turn_id, status=Status.QUEUED)


def _commit(turn: Turn, values: Mapping[str, Any], stream: ReplyStream, run: Run, trace: Trace) -> None:
    """Reply, charge, status and run commit together, or not at all."""
    delivery: Delivery = values["delivery"]
    now, usage, steps, contents = timezone.now(), trace.usage, trace.metadata(), trace.contents()
    used = {"model_calls": usage.calls, "input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens}
    duration_ms = run.milliseconds_until(now)
    with stream.finishing(delivery.paragraphs, delivery.status, finished_at=now, **delivery.fields):
        writing.update(
            Run, {"id": run.pk}, status=delivery.status, duration_ms=duration_ms, steps=steps, contents=contents, **used
        )
        if delivery.status == Status.DONE:
            charge_turn(turn, trace)
        learn_from_turn(turn, delivery.fields["outcome"], values.get("heard"), values.get("profile"))
        if delivery.flag:
            InboxItem.raise_for(turn.enrolment, turn.pk, delivery.flag.kind, delivery.flag.note)
