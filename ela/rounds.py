"""What workers and the scheduler do every few seconds. All of it is safe to do in several processes at once."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import InterfaceError, OperationalError
from redis import RedisError

from chat.providers import report_providers
from ela.monitoring import presence
from orchestrator.attachments.keeping import delete_expired
from orchestrator.tasks import start_due_work, sweep
from storage.connections import release_connection
from toolbox.audit import prune_expired

logger = logging.getLogger(__name__)

Duty = Callable[[], object]

PERIODIC_WORK: list[Duty] = [start_due_work, delete_expired, prune_expired]


def seconds_between_rounds() -> float:
    return settings.LEASE_SECONDS / 4


def worker_round(queues: Sequence[str]) -> None:
    """Every worker recovers lost work, and stands in for the scheduler while none is alive."""
    reporting: list[Duty] = [partial(presence.announce, queues), report_providers] if settings.REDIS_URL else []
    _do([*reporting, sweep, *([] if _has_scheduler() else PERIODIC_WORK)])


def scheduler_round() -> None:
    """It claims the work only while it gets it done, so that the workers take over from one that cannot."""
    if _do(PERIODIC_WORK):
        _do([partial(presence.announce, [presence.SCHEDULER])])


def _has_scheduler() -> bool:
    with suppress(RedisError):
        return bool(settings.REDIS_URL and presence.count_by_role()[presence.SCHEDULER])
    return False


def _do(duties: Sequence[Duty]) -> bool:
    """Whether all were done. A fault in one does not keep the others from being done."""
    all_done = True
    for duty in duties:
        try:
            duty()
        except Exception as error:
            all_done = False
            is_outage = isinstance(error, OperationalError | InterfaceError | RedisError)
            logger.warning("Periodic work failed (%s)", type(error).__name__, exc_info=not is_outage)
            if isinstance(error, OperationalError):  # each further try would wait for the database again
                break
        finally:
            release_connection()
    if all_done and settings.HEARTBEAT_FILE:
        settings.HEARTBEAT_FILE.touch()
    return all_done
