"""One attempt at an item. Delivery is at least once: an answer that gets lost causes a repeat."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from orchestrator.jobs.report import reason_for
from orchestrator.models.outbox import OutboxItem
from orchestrator.outbox.errors import NotNeeded, TryLater, Undeliverable
from orchestrator.outbox.kinds import SENDERS
from storage.leases import LeaseLost, Status, claim

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 10  # over about 21 hours
FIRST_PAUSE, LONGEST_PAUSE, GROWTH = timedelta(seconds=30), timedelta(hours=6), 3


def send_item(item_id: int) -> None:
    """Send it if it is queued and its pause is over. Safe to call at any time."""
    ready = OutboxItem.objects.filter(status=Status.QUEUED, not_before__lte=timezone.now())
    item = ready.select_related("site").filter(pk=item_id).first()
    if item is None or (lease := claim(item)) is None:
        return
    status, problem = _attempt(item)
    with suppress(LeaseLost):  # another attempt has it, or it was deleted meanwhile
        if status == Status.QUEUED:
            later = timezone.now() + min(FIRST_PAUSE * GROWTH ** (item.attempt - 1), LONGEST_PAUSE)
            lease.write(status=status, problem=problem, not_before=later, due_at=later)  # the sweep wakes a worker
        else:
            lease.finish(status, problem=problem, finished_at=timezone.now())
    if status == Status.FAILED:
        logger.warning("Gave up on outbox item %d: %s", item.pk, problem)


def _attempt(item: OutboxItem) -> tuple[Status, str]:
    if item.attempt > MAX_ATTEMPTS:
        return Status.FAILED, "The worker stopped while sending it."
    try:
        SENDERS[item.kind](item)
    except NotNeeded as reason:
        return Status.CANCELLED, str(reason)
    except Undeliverable as reason:
        return Status.FAILED, str(reason)
    except Exception as error:
        problem = str(error) if isinstance(error, TryLater) else reason_for(error)
        return Status.QUEUED if item.attempt < MAX_ATTEMPTS else Status.FAILED, problem
    return Status.DONE, ""
