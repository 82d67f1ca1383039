"""How far a model is from being usable, for the chat page and the terminal."""

import sys
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ChatStatus:
    state: Literal["none", "fetching", "loading", "ready", "failed"]
    model: str = ""
    done_bytes: int = 0
    total_bytes: int = 0
    detail: str = ""


class ProgressLines:
    """Prints a line on standard error for each new step, and for each tenth of a download."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._last: tuple[str, int] | None = None

    def __call__(self, detail: str, done_bytes: int = 0, total_bytes: int = 0) -> None:
        step = detail, 10 * done_bytes // max(total_bytes, 1)
        if step != self._last:
            self._last = step
            amount = f" {done_bytes / 1e6:,.0f} of {total_bytes / 1e6:,.0f} MB" if total_bytes else ""
            print(f"{self._model}: {detail}{amount}", file=sys.stderr, flush=True)
