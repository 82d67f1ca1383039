"""The stretches of time that students ask about. Weeks run from Monday."""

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


def days_of(period: Period | None, today: date) -> tuple[date, date] | None:
    """The first and last day, for a period that has them. "By Friday" and "on Friday" both run from today."""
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


def _month_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
