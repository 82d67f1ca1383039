"""Charging a course for model calls. A turn is charged once, if it is delivered or stopped. Failed turns are free."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import IntegrityError, transaction

from courses.models import Charge, Course
from courses.spending import cost_of, is_capped
from inference.chat import Usage
from inference.errors import ModelUnavailable
from inference.metering import guarded, metered
from orchestrator.engine import Trace
from orchestrator.models import Run, Turn
from orchestrator.notices.spending import warn_if_low
from storage import writing
from storage.connections import release_connection
from storage.leases import LeaseLost

CAP_REACHED = "A monthly spending cap has been reached."


def charge_turn(turn: Turn, trace: Trace, *, again: bool = False) -> None:
    """A stopped turn is charged `again` as each of its calls ends, which replaces its charge."""
    course = turn.enrolment.course
    amounts = _amounts([step.usage for step in trace.steps])
    owners = {"course": course, "person_id": turn.enrolment.person_id}
    if again or turn.attempt > 1:
        Charge.objects.update_or_create(turn_id=turn.pk, defaults=owners | amounts)
    else:
        writing.insert(Charge(turn_id=turn.pk, **owners, **amounts))
    if amounts["cost"]:
        transaction.on_commit(lambda: warn_if_low(course), robust=True)


@contextmanager
def charging_if_stopped(turn: Turn, run: Run, trace: Trace) -> Iterator[None]:
    """A call that is hung up on may end after the block, and is added then."""
    stopped, lock = threading.Event(), threading.Lock()

    def charge() -> None:
        if stopped.is_set() and trace.usage.input_tokens:
            with lock, suppress(IntegrityError):  # the person or the course has been deleted
                charge_turn(turn, trace, again=True)

    try:
        with metered(lambda call: charge()):
            yield
    except LeaseLost:
        if Run.objects.filter(pk=run.pk, status=Run.Status.CANCELLED).exists():
            stopped.set()
            charge()
        raise


@contextmanager
def charging(course: Course | None) -> Iterator[None]:
    """For a job. Each call is charged as it ends, since the job may run for long, or die. None starts past a cap."""

    def charge(call: Usage) -> None:
        if course:
            Charge.objects.create(course=course, **_amounts([call]))
            warn_if_low(course)
            release_connection()

    def refuse_past_a_cap() -> None:
        refused = course and is_capped(course)
        release_connection()
        if refused:
            raise ModelUnavailable(CAP_REACHED)

    with metered(charge), guarded(refuse_past_a_cap):
        yield


def _amounts(parts: list[Usage]) -> dict[str, Any]:
    return {
        "model_calls": sum(part.calls for part in parts),
        "input_tokens": sum(part.input_tokens for part in parts),
        "output_tokens": sum(part.output_tokens for part in parts),
        "cost": cost_of(part.by_model for part in parts),
    }
