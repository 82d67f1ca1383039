"""Reading a long list a page at a time."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Protocol, TypeVar


class _Identified(Protocol):
    @property
    def id(self) -> int: ...


Row = TypeVar("Row", bound=_Identified)


def every_page(page: Callable[[int], Sequence[Row]]) -> list[Row]:
    """Read until a page brings nothing new. A short one is not the end: Moodle drops rows after it has paged."""
    rows: dict[int, Row] = {}
    for number in count():
        before = len(rows)
        rows |= {row.id: row for row in page(number)}
        if len(rows) == before:
            break
    return list(rows.values())
