"""Telling whoever pays about each model call as it ends, however it ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from inference.chat import Usage

Meter = Callable[[Usage], None]

_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_guard: ContextVar[Callable[[], None] | None] = ContextVar("guard", default=None)


@contextmanager
def metered(meter: Meter) -> Iterator[None]:
    """It also hears of the calls in the flows that the block runs, even those that outlast it, in their threads."""
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


@contextmanager
def guarded(guard: Callable[[], None]) -> Iterator[None]:
    """`guard` runs before each call to an endpoint, and may refuse it by raising `ModelUnavailable`."""
    token = _guard.set(guard)
    try:
        yield
    finally:
        _guard.reset(token)


def ask_to_spend() -> None:
    if guard := _guard.get():
        guard()


def report_call(model: str, input_tokens: int, output_tokens: int) -> None:
    if meter := _meter.get():
        call = Usage(calls=1)
        call.count(model, input_tokens, output_tokens)
        meter(call)
