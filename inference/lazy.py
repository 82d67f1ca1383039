"""A model that is made once, when first needed."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from inference.errors import ModelUnavailable

logger = logging.getLogger(__name__)

Value = TypeVar("Value")


class Lazy(Generic[Value]):
    """Thread-safe. A failure is repeated to callers for a while, so that they do not hammer its source."""

    def __init__(self, make: Callable[[], Value], *, retry_seconds: float) -> None:
        self._make = make
        self._retry_seconds = retry_seconds
        self._lock = threading.Lock()
        self._retry_at = 0.0
        self.value: Value | None = None
        self.failure = ""

    def get(self) -> Value:
        if self.value is not None:
            return self.value
        with self._lock:
            if self.value is None:
                self.value = self._attempt()
            return self.value

    def warm(self) -> None:
        """Make it in the background, unless that is done, under way or failed a moment ago."""
        if self.value is None and not self._lock.locked() and time.monotonic() >= self._retry_at:
            threading.Thread(target=self._get_or_log, name="warm-model", daemon=True).start()

    def _get_or_log(self) -> None:
        try:
            self.get()
        except ModelUnavailable as error:
            logger.warning("%s", error)

    def _attempt(self) -> Value:
        if time.monotonic() < self._retry_at:
            raise ModelUnavailable(self.failure)
        try:
            return self._make()
        except ModelUnavailable as error:
            self.failure = str(error)
            self._retry_at = time.monotonic() + self._retry_seconds
            raise
