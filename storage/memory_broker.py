"""The embedded set-up's broker: Kombu's own, but a message wakes the worker instead of waiting for its next look."""

import threading
from typing import Any

from kombu.transport import memory

_posted = threading.Event()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        super()._put(queue, message, **options)
        _posted.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        _posted.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            if not _posted.wait(timeout):
                raise
