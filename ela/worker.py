"""The worker: the same Celery worker in its own process, or in a thread of the web process."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from celery import bootsteps, signals
from celery.worker import state
from django.conf import settings

from ela.celery import app
from ela.indexer import index_apart
from ela.logs import log_what_python_would_print
from ela.monitoring import presence
from ela.rounds import seconds_between_rounds, worker_round
from inference.models import start_models, stop_chat_model
from orchestrator.tasks import CHAT_QUEUE, SYNC_QUEUE, SYNC_THREADS, index_with
from orchestrator.tutor.warming import warm_up

SHUTDOWN_SECONDS = 3
INDEXING_NICENESS = 15
QUEUES = (CHAT_QUEUE, SYNC_QUEUE)


class Rounds(bootsteps.StartStopStep):
    """With Redis, Celery's timer runs in the loop that takes tasks, so a worker that hangs there also falls silent."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        self._queues = list(parent.app.amqp.queues.consume_from)
        if CHAT_QUEUE in self._queues:
            index_with(index_apart)
            start_models()
            threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
        self._timer = parent.timer.call_repeatedly(seconds_between_rounds(), worker_round, (self._queues,))

    def stop(self, parent: Any) -> None:
        self._timer.cancel()
        if settings.REDIS_URL:
            presence.withdraw(self._queues)


app.steps["worker"].add(Rounds)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Unless something listens here, Celery sets its own level."""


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


def run_worker(queues: Sequence[str]) -> NoReturn:
    """Work until a signal arrives, then finish what is in hand, for as long as draining may take."""
    log_what_python_would_print()
    if CHAT_QUEUE not in queues:
        _give_way()
    signals.worker_shutting_down.connect(_leave_after_draining)
    worker: Any = app.Worker(quiet=True, redirect_stdouts=False, **_options(queues))
    worker.start()
    leave(worker.exitcode or 0)


def _leave_after_draining(**_: object) -> None:
    threading.Timer(settings.DRAIN_SECONDS, leave).start()


def _give_way() -> None:
    """On Linux each thread has its own priority, and NumPy has already started some."""
    niceness = max(INDEXING_NICENESS, os.getpriority(os.PRIO_PROCESS, 0))
    for thread in [0, *(int(path.name) for path in Path("/proc/self/task").glob("*"))]:
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, thread, niceness)


@contextmanager
def worker_in_background(seconds_to_drain: Callable[[], float]) -> Iterator[None]:
    thread = threading.Thread(target=app.WorkController(**_options()).start, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # Celery's own way to ask for a warm shutdown; the value is the exit code.
        state.should_stop = 0  # type: ignore[assignment]
        thread.join(max(SHUTDOWN_SECONDS, seconds_to_drain()))


def leave(code: int = 0) -> NoReturn:
    """Python would wait for every model call in flight. Their work is safe in the database, and will be run again."""
    stop_chat_model()
    os._exit(code)
