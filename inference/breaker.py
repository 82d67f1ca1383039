"""Leaving a failing model alone for a while."""

import logging
import threading
import time

logger = logging.getLogger(__name__)

FAILURES_TO_TRIP = 5
PAUSE_SECONDS = 15


class Breaker:
    """Trips after several failures in a row. Then one call is let through after each pause, until one succeeds."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._failures = 0
        self._next_trial = 0.0
        self._lock = threading.Lock()

    @property
    def is_tripped(self) -> bool:
        return self._failures >= FAILURES_TO_TRIP

    def admits(self) -> bool:
        with self._lock:
            if self.is_tripped:
                if time.monotonic() < self._next_trial:
                    return False
                self._next_trial = time.monotonic() + PAUSE_SECONDS
            return True

    def succeeded(self) -> None:
        with self._lock:
            if self.is_tripped:
                logger.warning("%s answers again.", self._name)
            self._failures = 0

    def failed(self, *, trip: bool = False) -> None:
        with self._lock:
            was_tripped = self.is_tripped
            self._failures += FAILURES_TO_TRIP if trip else 1
            self._next_trial = time.monotonic() + PAUSE_SECONDS
            if self.is_tripped and not was_tripped:
                logger.error("%s is failing, and is tried only every %d seconds.", self._name, PAUSE_SECONDS)
