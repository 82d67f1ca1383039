"""Whether and how to try a failed request again."""

import random
import time
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from inference.chat import Prompt
from inference.completion import BrokenOff
from inference.endpoint import EndpointFailure
from inference.errors import EmptyAnswer, MalformedAnswer, ModelError
from inference.messages import size
from inference.quirks import Quirks, corrected, is_overflow, request_body

FIRST_PAUSE = 0.25  # seconds before the first retry
MAX_SHRINKS = 3


@dataclass(frozen=True)
class Limits:
    window: int
    prompt_budget: int
    timeout: float  # seconds for a call with all its retries, counted from when it leaves the queue
    retries: int
    at_once: int | None = None
    longest_repeat: int | None = None  # characters; an answer that repeats more of itself is looping
    size_limits: bool = False  # see `Quirks`


class OutOfTokens(EmptyAnswer):
    def __init__(self) -> None:
        super().__init__("The model used up its output tokens before it gave an answer.")


class OffSchema(MalformedAnswer):
    def __init__(self) -> None:
        super().__init__("The answer did not follow the schema.")


class Call:
    """The attempts at one answer. Each failure changes the next request, uses up a retry or ends the call."""

    def __init__(self, prompt: Prompt, schema: type[BaseModel] | None, quirks: Quirks, limits: Limits) -> None:
        self._prompt = prompt
        self._schema = schema
        self._limits = limits
        self._window = limits.window
        self._retries = self._shrinks = 0
        self.deadline = time.monotonic() + limits.timeout
        self.quirks = self.first_quirks = quirks

    def body(self) -> dict[str, Any]:
        return request_body(self._prompt, self._schema, self.quirks, self._window)

    def recover(self, error: ModelError) -> bool:
        """Prepare another attempt, if one could help."""
        before = self.quirks
        match error:
            case EndpointFailure() if is_overflow(error):
                return self._shrink()
            case EndpointFailure():
                self.quirks = corrected(before, error, self.body())
                return self.quirks != before or (error.passing and self._pause(error.wait))
            case BrokenOff():
                return self._pause(0)
            case OutOfTokens():
                self.quirks = replace(before, reasons=True)
            case OffSchema():  # some providers accept a response format and ignore it
                self.quirks = replace(before, schema_in_prompt=True)
        return self.quirks != before

    def _shrink(self) -> bool:
        """Our count is an estimate, and the window may be smaller than we were told."""
        self._shrinks += 1
        self._window = min(self._window, size(self.body()["messages"]) + self._prompt.max_tokens) // 2
        return self._shrinks <= MAX_SHRINKS

    def _pause(self, asked: float) -> bool:
        pause = max(asked, FIRST_PAUSE * 2**self._retries * random.uniform(1, 1.5))
        self._retries += 1
        if self._retries > self._limits.retries or pause >= self.deadline - time.monotonic():
            return False
        time.sleep(pause)
        return True
