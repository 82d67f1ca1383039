"""The stretches of time that students ask about. Weeks run from Monday."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum


class Period(StrEnum):
    """Where a message names several, the first of these counts."""

    TODAY = "today"
    TOMORROW = "tomorrow"
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"
    NEXT_WEEK = "next_week"
    THIS_WEEK = "this_week"
    NEXT_MONTH = "next_month"
    THIS_MONTH = "this_month"
    OVERDUE = "overdue"
    NEXT = "next"


WEEKDAYS = list(Period)[2:9]


@dataclass(frozen=True)
class Dated:
    """The next month of that number or, with a day, the time until that day."""

    month: int
    day: int | None = None


def find_date(tokens: Sequence[str], months: Mapping[str, int]) -> tuple[Dated | None, Sequence[str]]:
    """The date that the words name, and the other words. A month needs a day or a preposition, unlike "may I"."""
    text, month = " ".join(tokens), rf"(?P<month>{'|'.join(months)})(?! i\b| we\b)"
    day = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
    for pattern in (
        rf"{day} (?:de |of )?{month}",
        rf"{month} (?:the )?{day}",
        rf"(?P<lead>in|for|during|before|en|antes de|de|para) {month}",
    ):
        if (found := re.search(rf"\b{pattern}\b", text)) and {"after", "despues"}.isdisjoint(tokens):
            number = 1 if found.groupdict().get("lead") in ("before", "antes de") else found.groupdict().get("day")
            rest = f"{text[: found.start()]} {text[found.end() :]}".split()
            return Dated(months[found["month"]], int(number) if number else None), rest
    return None, tokens


def days_of(period: Period | Dated | None, today: date) -> tuple[date, date] | None:
    """The first and last day, for a period that has them. "By Friday" and "on Friday" both run from today."""
    if isinstance(period, Dated):
        return _days_until(period, today)
    day = timedelta(days=1)
    sunday = today + day * (6 - today.weekday())
    next_month = _month_after(today)
    spans: dict[Period | None, tuple[date, date]] = {
        Period.TODAY: (today, today),
        Period.TOMORROW: (today + day, today + day),
        Period.THIS_WEEK: (today, sunday),
        Period.NEXT_WEEK: (sunday + day, sunday + 7 * day),
        Period.THIS_MONTH: (today, next_month - day),
        Period.NEXT_MONTH: (next_month, _month_after(next_month) - day),
        **{name: (today, today + day * ((number - today.weekday()) % 7)) for number, name in enumerate(WEEKDAYS)},
    }
    return spans.get(period)


def _days_until(dated: Dated, today: date) -> tuple[date, date]:
    has_passed = (dated.month, dated.day or 31) < (today.month, today.day)
    first = date(today.year + has_passed, dated.month, 1)
    last = _month_after(first) - timedelta(days=1)
    return (today, last.replace(day=min(dated.day, last.day))) if dated.day else (max(first, today), last)


def _month_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
