"""Spaced review: when a question should come back."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

AFTER_A_MISTAKE = timedelta(minutes=5)
FIRST_INTERVAL = timedelta(days=1)
LONGEST_INTERVAL = timedelta(days=90)
GROWTH = 2.5


@dataclass(frozen=True)
class Try:
    at: datetime
    correct: bool
    aided: bool


@dataclass(frozen=True)
class Review:
    interval: timedelta
    due_at: datetime

    @property
    def is_mistake(self) -> bool:
        return self.interval == AFTER_A_MISTAKE


def review_after(tries: Iterable[Try]) -> Review | None:
    """`tries` are of one question, oldest first. Only recall that was due and unaided lengthens the interval."""
    review = None
    for each in tries:
        if not each.correct:
            interval = AFTER_A_MISTAKE
        elif review is None or review.is_mistake:
            interval = FIRST_INTERVAL
        elif each.aided or each.at < review.due_at:
            interval = review.interval
        else:
            interval = min(review.interval * GROWTH, LONGEST_INTERVAL)
        review = Review(interval, each.at + interval)
    return review
