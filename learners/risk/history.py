"""What a student has done in a course. Every time is in days from the course's start."""

from collections.abc import Sequence
from typing import NamedTuple

from learners.tracing.answers import Answer


class Work(NamedTuple):
    """An assessment that applies to the student."""

    key: str  # the same for the whole class
    name: str
    weight: float | None
    due: float | None
    handed_in: float | None = None
    score: float | None = None  # from 0 to 1
    marked: float | None = None  # None: as soon as it was handed in
    is_timed: bool = True  # not so for work carried over from an earlier attempt, or done on paper

    def as_known_on(self, day: float) -> "Work":
        if self.handed_in is None or self.handed_in > day:
            return Work(self.key, self.name, self.weight, self.due)
        return self._replace(score=None, marked=None) if self.marked is not None and self.marked > day else self

    def is_due_by(self, day: float) -> bool:
        return self.due is not None and self.due <= day

    @property
    def delay(self) -> float | None:
        """Negative if it was early."""
        return None if self.handed_in is None or self.due is None or not self.is_timed else self.handed_in - self.due


class History(NamedTuple):
    work: Sequence[Work]
    visits: Sequence[float] = ()  # one for each day with some activity
    answers: Sequence[tuple[float, Answer]] = ()  # oldest first

    def as_known_on(self, day: float) -> "History":
        return History(
            [piece.as_known_on(day) for piece in self.work],
            [visit for visit in self.visits if visit <= day],
            [(at, answer) for at, answer in self.answers if at <= day],
        )
