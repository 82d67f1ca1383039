"""Whether work is moving. A long queue that is being served is moving."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from orchestrator.models import Job, Run, Turn
from orchestrator.models.outbox import OutboxItem
from storage.leases import LeasedWork, Status

TURN_PATIENCE_LEASES = 3  # enough for the sweep to recover a dead worker's turn
BACKGROUND_PATIENCE = timedelta(minutes=10)


def due_work(model: type[LeasedWork]) -> QuerySet[Any]:
    """What is open, less what is put off until later, such as the next try of an e-mail."""
    return model._base_manager.filter(due_at__lte=timezone.now() + timedelta(seconds=2 * settings.LEASE_SECONDS))


def turns_are_stalled() -> bool:
    since = timezone.now() - timedelta(seconds=TURN_PATIENCE_LEASES * settings.LEASE_SECONDS)
    if not due_work(Turn).filter(created_at__lt=since).exists() or _is_in_hand(Turn):
        return False
    last_start: datetime | None = Run.objects.order_by("-pk").values_list("started_at", flat=True).first()
    return last_start is None or last_start < since


def background_is_stalled() -> bool:
    """Jobs and the outbox, which share their workers."""
    since = timezone.now() - BACKGROUND_PATIENCE
    waiting = (
        due_work(Job).filter(created_at__lt=since).exists()
        or due_work(OutboxItem).filter(not_before__lt=since).exists()
    )
    return waiting and not any(
        _is_in_hand(model) or model.objects.filter(finished_at__gt=since).exists() for model in (Job, OutboxItem)
    )


def _is_in_hand(model: type[LeasedWork]) -> bool:
    return due_work(model).filter(status=Status.RUNNING, due_at__gt=timezone.now()).exists()
