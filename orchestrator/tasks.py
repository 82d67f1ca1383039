"""Celery tasks. The database holds the work; a task only says which row to look at."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime
from uuid import UUID

from celery import shared_task
from django.db import transaction
from kombu.exceptions import OperationalError as BrokerError

from courses.models import Course, Site
from orchestrator.jobs.queueing import next_queued_job, open_job
from orchestrator.jobs.running import run_job
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job, Turn
from orchestrator.models.outbox import OutboxItem
from orchestrator.notices.digests import queue_due_digests
from orchestrator.outbox.sending import send_item
from orchestrator.turns.running import run_turn
from storage.connections import release_connection
from storage.leases import Status, requeue_overdue

logger = logging.getLogger(__name__)

CHAT_QUEUE, SYNC_QUEUE = "chat", "sync"
SYNC_THREADS = 2  # in each worker
INDEXING = (Job.Kind.SYNC, Job.Kind.UPLOADS, Job.Kind.STUDY)

_job_slots = threading.Semaphore(SYNC_THREADS)
_index_apart: Callable[[int], bool] | None = None


@shared_task(name="answer_turn")
def answer_turn(turn_id: str) -> None:
    if waiting := run_turn(UUID(turn_id)):
        wake_worker(waiting)


def wake_worker(turn_id: UUID) -> None:
    try:
        answer_turn.apply_async((str(turn_id),), queue=CHAT_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; turn %s waits for the sweep", turn_id)


@shared_task(name="do_job")
def do_job(job_id: int) -> None:
    """Never waits for a slot, which would hold a thread that a turn needs. A job that ends wakes the next."""
    if not _job_slots.acquire(blocking=False):
        return
    try:
        has_ended = _run_job_or_pass_it_on(job_id)
    finally:
        _job_slots.release()
    if has_ended and (waiting := next_queued_job()):
        _wake_job_worker(waiting)


def index_with(run: Callable[[int], bool]) -> None:
    """From now on, give the jobs that read material to `run`, which says whether it saw them to their end."""
    global _index_apart
    _index_apart = run


def _run_job_or_pass_it_on(job_id: int) -> bool:
    indexing = Job.objects.filter(pk=job_id, status=Status.QUEUED, kind__in=INDEXING, course__isnull=False)
    if _index_apart and indexing.exists():
        release_connection()
        return _index_apart(job_id)
    run_job(job_id)
    return True


def request_sync(course: Course) -> None:
    request_job(Job.Kind.SYNC, course)


def request_job(kind: Job.Kind, course: Course) -> None:
    """Have it done soon. Requests share a queued job; one made while it runs causes one more."""
    job = open_job(kind, course.site, course)
    transaction.on_commit(lambda: _wake_job_worker(job.pk))


def _wake_job_worker(job_id: int) -> None:
    try:
        do_job.apply_async((job_id,), queue=SYNC_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; job %s waits for the sweep", job_id)


@shared_task(name="send_from_outbox")
def send_from_outbox(item_id: int) -> None:
    send_item(item_id)


def send_later(kind: OutboxItem.Kind, site: Site, not_before: datetime | None = None) -> OutboxItem:
    """Call it in the transaction that stores what there is to tell, and point that row at the item."""
    if not_before:  # the sweep wakes a worker then
        return OutboxItem.objects.create(kind=kind, site=site, not_before=not_before, due_at=not_before)
    item = OutboxItem.objects.create(kind=kind, site=site)
    transaction.on_commit(lambda: _wake_sender(item.pk))
    return item


def _wake_sender(item_id: int) -> None:
    try:
        send_from_outbox.apply_async((item_id,), queue=SYNC_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; outbox item %s waits for the sweep", item_id)


def sweep() -> None:
    """Wake a worker for whatever lost its worker or its wake-up, and for the retries that are due."""
    try:
        for turn_id in requeue_overdue(Turn):
            wake_worker(turn_id)
        for job_id in requeue_overdue(Job):
            _wake_job_worker(job_id)
        for item_id in requeue_overdue(OutboxItem):
            _wake_sender(item_id)
    finally:
        release_connection()


def start_due_work() -> None:
    """Queue the jobs and digests whose time has come."""
    try:
        for job_id in schedule_due_jobs():
            _wake_job_worker(job_id)
        for item_id in queue_due_digests():
            _wake_sender(item_id)
    finally:
        release_connection()
