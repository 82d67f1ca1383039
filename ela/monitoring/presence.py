"""Which workers and schedulers are alive. Each keeps a key in Redis that soon runs out."""

import os
import socket
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from orchestrator.tasks import CHAT_QUEUE, SYNC_QUEUE

SCHEDULER = "scheduler"
ROLES = (CHAT_QUEUE, SYNC_QUEUE, SCHEDULER)
_PREFIX = "ela:alive:"


def announce(roles: Iterable[str]) -> None:
    """Holds for one lease. Raises `RedisError`."""
    for role in roles:
        _redis(settings.REDIS_URL).set(_key(role), "", px=round(settings.LEASE_SECONDS * 1000))


def withdraw(roles: Iterable[str]) -> None:
    with suppress(RedisError):  # the keys run out by themselves
        _redis(settings.REDIS_URL).delete(*map(_key, roles))


def count_by_role() -> Counter[str]:
    """Raises `RedisError`."""
    keys = set(_redis(settings.REDIS_URL).scan_iter(f"{_PREFIX}*", count=1000))
    return Counter(key.removeprefix(_PREFIX).partition(":")[0] for key in keys)


def _key(role: str) -> str:
    return f"{_PREFIX}{role}:{socket.gethostname()}:{os.getpid()}"


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(
        url, decode_responses=True, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1)
    )
