"""Telling whoever watches a turn that it has new events, and its worker that it was stopped.

A ring carries nothing and may be lost: the events are rows, and watchers also look on their own now and then.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from uuid import UUID

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

CHANNEL = "ela:turn-events"
LOOK_ANYWAY_SECONDS = 1.0

_watchers: dict[str, set[Callable[[], object]]] = {}
_lock = threading.Lock()


def stop_bell(turn_id: UUID) -> str:
    """A turn's id is the bell for its events."""
    return f"stop:{turn_id}"


def ring(bell: UUID | str) -> None:
    if not settings.REDIS_URL:
        _notify(str(bell))
        return
    try:
        _redis().publish(CHANNEL, str(bell))
    except RedisError:
        logger.warning("Redis is unreachable; the news of %s will arrive by polling", bell)


@contextmanager
def listening(bell: UUID | str, on_ring: Callable[[], object]) -> Iterator[None]:
    key = str(bell)
    with _lock:
        if settings.REDIS_URL:
            _start_relay()
        _watchers.setdefault(key, set()).add(on_ring)
    try:
        yield
    finally:
        with _lock:
            _watchers[key].discard(on_ring)
            if not _watchers[key]:
                del _watchers[key]


def _notify(key: str) -> None:
    with _lock:
        for on_ring in _watchers.get(key, ()):
            on_ring()


@cache
def _redis() -> Redis:
    return Redis.from_url(
        str(settings.REDIS_URL),
        decode_responses=True,
        socket_connect_timeout=1,
        socket_timeout=1,
        retry=Retry(NoBackoff(), 1),
    )


@cache
def _start_relay() -> None:
    threading.Thread(target=_relay_rings, name="doorbell", daemon=True).start()


def _relay_rings() -> None:
    """One subscription serves all of a process's watchers."""
    while True:
        try:
            subscription: Any = _redis().pubsub(ignore_subscribe_messages=True)
            with subscription:
                subscription.subscribe(CHANNEL)
                while True:
                    if message := subscription.get_message(timeout=30):
                        _notify(message["data"])
        except RedisError:
            time.sleep(LOOK_ANYWAY_SECONDS)
