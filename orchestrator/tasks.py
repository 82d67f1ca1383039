"""Celery tasks. The database holds the work; a task only says which row to look at."""

import logging
from uuid import UUID

from celery import shared_task
from kombu.exceptions import OperationalError as BrokerError

from orchestrator.models import Turn
from orchestrator.turns.running import run_turn
from storage.connections import release_connection
from storage.leases import requeue_overdue

logger = logging.getLogger(__name__)

CHAT_QUEUE = "chat"


@shared_task(name="answer_turn")
def answer_turn(turn_id: str) -> None:
    if waiting := run_turn(UUID(turn_id)):
        wake_worker(waiting)


def wake_worker(turn_id: UUID) -> None:
    try:
        answer_turn.apply_async((str(turn_id),), queue=CHAT_QUEUE, retry=False)
    except BrokerError:
        logger.warning("The broker is unreachable; turn %s waits for the sweep", turn_id)


def sweep() -> None:
    """Wake a worker for each turn whose worker died or whose wake-up was lost."""
    try:
        for turn_id in requeue_overdue(Turn):
            wake_worker(turn_id)
    finally:
        release_connection()
