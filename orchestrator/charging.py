"""Charging a course for model calls. The provider bills them whatever came of them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import IntegrityError, transaction

from courses.models import Charge, Course
from courses.spending import cost_of
from inference.chat import Usage
from inference.metering import metered
from orchestrator.engine import Trace
from orchestrator.models import Turn
from orchestrator.notices.spending import warn_if_low
from storage.connections import release_connection


class Bill:
    """One attempt's charge, which follows its trace."""

    def __init__(self, turn: Turn) -> None:
        self._course = turn.enrolment.course
        self._key = {"turn_id": turn.pk, "attempt": turn.attempt}
        self._owners = {"course": self._course, "person_id": turn.enrolment.person_id}
        self._lock = threading.Lock()
        self._is_over = False
        self._charged = Usage()

    def commit(self, trace: Trace) -> None:
        """In the transaction that delivers the reply."""
        usage = trace.usage
        Charge.objects.create(**self._key, **self._owners, **_amounts(usage, [step.usage for step in trace.steps]))
        transaction.on_commit(lambda: setattr(self, "_charged", usage))

    @contextmanager
    def running(self, trace: Trace) -> Iterator[None]:
        """Charges what `commit` did not. A call that was stopped or timed out ends later, and is added then."""
        try:
            with metered(lambda call: self._catch_up(trace)):
                yield
        finally:
            self._is_over = True
            self._catch_up(trace)

    def _catch_up(self, trace: Trace) -> None:
        if not self._is_over:
            return
        with self._lock, suppress(IntegrityError):  # the person or the course has been deleted
            usage = trace.usage
            if usage.input_tokens > self._charged.input_tokens:
                amounts = _amounts(usage, [step.usage for step in trace.steps])
                Charge.objects.update_or_create(**self._key, defaults=self._owners | amounts)
                self._charged = usage
            if usage.input_tokens:
                warn_if_low(self._course)


@contextmanager
def charging(course: Course | None) -> Iterator[None]:
    """For a job. Each call is charged as it ends, since the job may run for long, or die."""

    def charge(call: Usage) -> None:
        if course:
            Charge.objects.create(course=course, **_amounts(call, [call]))
            warn_if_low(course)
            release_connection()

    with metered(charge):
        yield


def _amounts(total: Usage, parts: list[Usage]) -> dict[str, Any]:
    return {
        "model_calls": total.calls,
        "input_tokens": total.input_tokens,
        "output_tokens": total.output_tokens,
        "cost": cost_of(part.by_model for part in parts),
    }
