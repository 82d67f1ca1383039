"""Which turn a log line belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

current_turn: ContextVar[UUID | None] = ContextVar("current_turn", default=None)


@contextmanager
def logging_for(turn_id: UUID) -> Iterator[None]:
    token = current_turn.set(turn_id)
    try:
        yield
    except Exception as error:
        vars(error)["turn_id"] = turn_id  # whoever logs it does so after this block
        raise
    finally:
        current_turn.reset(token)
