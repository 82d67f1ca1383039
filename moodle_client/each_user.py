"""Asking Moodle about many people, one at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from moodle_client.errors import MoodleError, Unavailable

Result = TypeVar("Result")


def read_each(user_ids: Iterable[int], read: Callable[[int], Result]) -> Iterator[Result]:
    """One person's fault must not keep the others out, so it is raised at the end. An outage is raised at once."""
    failure = None
    for user_id in user_ids:
        try:
            yield read(user_id)
        except Unavailable:
            raise
        except MoodleError as error:
            failure = error
    if failure:
        raise failure
