"""The worker: the same Celery worker in its own process, or in a thread of the web process."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from celery import bootsteps
from celery.worker import state
from django.conf import settings
from django.db import DatabaseError

from chat.providers import report_providers
from ela.celery import app
from inference.models import start_models
from orchestrator.attachments.keeping import delete_expired
from orchestrator.tasks import CHAT_QUEUE, SYNC_QUEUE, SYNC_THREADS, sweep
from orchestrator.tutor.warming import warm_up
from toolbox.audit import prune_expired

logger = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 3
QUEUES = (CHAT_QUEUE, SYNC_QUEUE)


class Sweeper(bootsteps.StartStopStep):
    """Every worker sweeps, so recovery and syncs need no scheduler and survive an emptied broker."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        if CHAT_QUEUE in parent.app.amqp.queues.consume_from:
            start_models()
            threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
        self._timer = parent.timer.call_repeatedly(settings.LEASE_SECONDS / 4, self._sweep)

    def stop(self, parent: Any) -> None:
        self._timer.cancel()

    def _sweep(self) -> None:
        try:
            if settings.REDIS_URL:
                report_providers()
            delete_expired()
            prune_expired()
            sweep()
        except DatabaseError as error:
            logger.warning("The sweep cannot reach the database (%s)", type(error).__name__)


app.steps["worker"].add(Sweeper)


def _options(queues: Sequence[str] = QUEUES) -> dict[str, Any]:
    threads = {CHAT_QUEUE: settings.WORKER_THREADS, SYNC_QUEUE: SYNC_THREADS}
    return {
        "queues": list(queues),
        "pool": "threads",
        "concurrency": sum(threads[queue] for queue in queues),
        "without_gossip": True,
        "without_mingle": True,
        "without_heartbeat": True,
    }


def run_worker(queues: Sequence[str]) -> None:
    """Work until a signal arrives, then finish what is in hand."""
    app.Worker(quiet=True, redirect_stdouts=False, **_options(queues)).start()


@contextmanager
def worker_in_background() -> Iterator[None]:
    thread = threading.Thread(target=app.WorkController(**_options()).start, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # Celery's own way to ask for a warm shutdown; the value is the exit code.
        state.should_stop = 0  # type: ignore[assignment]
        thread.join(SHUTDOWN_SECONDS)
