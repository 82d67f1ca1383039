"""Work that lives in the database and is done under a lease, so that it is safe to run twice."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from storage import writing


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


OPEN_STATUSES = (Status.QUEUED, Status.RUNNING)


class LeaseLost(Exception):
    """Another attempt has taken over; this one must stop and write nothing more."""


def one_lease_from_now() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


class LeasedWork(models.Model):
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    attempt = models.PositiveSmallIntegerField(default=0)
    # When to wake a worker again: the end of the lease, or the time by which a queued row should have been claimed.
    due_at = models.DateTimeField(null=True, default=one_lease_from_now)

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_STATUSES


class Lease:
    """The right of one attempt to write to one row."""

    def __init__(self, work: LeasedWork) -> None:
        self._model, self._row = type(work), {"id": work.pk, "attempt": work.attempt, "status": Status.RUNNING}
        self._renewed = time.monotonic()

    def write(self, **fields: Any) -> None:
        """Update the row and renew the lease. In a transaction, this also guards the writes that follow it."""
        if not writing.update(self._model, self._row, **{"due_at": one_lease_from_now(), **fields}):
            raise LeaseLost
        self._renewed = time.monotonic()

    def keep_alive(self) -> None:
        if time.monotonic() - self._renewed > settings.LEASE_SECONDS / 4:
            self.write()

    def finish(self, status: Status, **fields: Any) -> None:
        self.write(status=status, due_at=None, **fields)


def claim(work: LeasedWork) -> Lease | None:
    """Start the next attempt, unless the row has moved on since it was read."""
    row = {"id": work.pk, "attempt": work.attempt, "status": Status.QUEUED}
    if not writing.update(
        type(work), row, status=Status.RUNNING, attempt=work.attempt + 1, due_at=one_lease_from_now()
    ):
        return None
    work.status, work.attempt = Status.RUNNING, work.attempt + 1
    return Lease(work)


def requeue_overdue(model: type[LeasedWork], limit: int = 500) -> list[Any]:
    """Queue again what a dead worker held or a broker lost, and return the ids that need a worker."""
    overdue = model._base_manager.filter(due_at__lt=timezone.now())
    ids = list(overdue.order_by("due_at").values_list("pk", flat=True)[:limit])
    if ids:
        overdue.filter(pk__in=ids).update(status=Status.QUEUED, due_at=one_lease_from_now())
    return ids
