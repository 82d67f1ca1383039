"""Celery tasks. The database holds the work; a task only says which row to look at."""

import logging
from uuid import UUID

from celery import current_app, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError as BrokerError

from courses.models import Course
from orchestrator.models import Turn
from orchestrator.sync.jobs import open_job
from orchestrator.turns.running import run_turn
from storage.connections import release_connection
from storage.leases import requeue_overdue

logger = logging.getLogger(__name__)

CHAT_QUEUE, SYNC_QUEUE = "chat", "sync"


@shared_task(name="answer_turn")
def answer_turn(turn_id: str) -> None:
    if waiting := run_turn(UUID(turn_id)):
        wake_worker(waiting)


def wake_worker(turn_id: UUID) -> None:
    try:
        answer_turn.apply_async((str(turn_id),), queue=CHAT_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; turn %s waits for the sweep", turn_id)


def request_sync(course: Course) -> None:
    """Have the course read soon. Requests share a queued job; one made during a sync causes one more."""
    job = open_job(course.site, course)
    transaction.on_commit(lambda: _wake_sync_worker(job.pk))


def _wake_sync_worker(job_id: int) -> None:
    try:
        current_app.send_task("sync", (job_id,), queue=SYNC_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; sync %s waits for the sweep", job_id)


def sweep() -> None:
    """Wake a worker for each turn whose worker died or whose wake-up was lost."""
    try:
        for turn_id in requeue_overdue(Turn):
            wake_worker(turn_id)
    finally:
        release_connection()
