"""Which activities a student means."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from agents.moodle.enquiry import EXAMS, KINDS, WORDS, Enquiry, Topic
from domain.records import Activity, Event, Grade, Link, Records
from domain.text import words

Item = TypeVar("Item", Activity, Grade)

SAME_WORD = 80  # similarity out of 100, which allows for a typo, a plural or a cognate
MOST_IN_DETAIL = 3
MOST_SUBMISSIONS = 24  # each costs a call
_WORK_KINDS = ("assign", "quiz", "workshop", "lesson")


@dataclass(frozen=True)
class Match(Generic[Item]):
    items: list[Item]
    exact: bool = True  # false when these are only the closest


def best_match(enquiry: Enquiry, items: Sequence[Item], course: str) -> Match[Item]:
    asked = _without_course(enquiry.names, course)
    on_screen = [item for item in items if enquiry.module and item.module == enquiry.module]
    if on_screen and (not asked or _fit(asked, on_screen[0], on_screen[0].kind)):
        return Match(on_screen)
    fits = [_fit(asked, item, item.kind) for item in items]
    best = [item for item, fit in zip(items, fits, strict=True) if fit and fit == max(fits)]
    telling = {word for word in asked if word in WORDS["kinds"] or word.isdecimal()} - {"exam"}
    return Match(best, exact=all(telling <= _names_of(item) | {item.kind} for item in best))


def activities_meant(enquiry: Enquiry, records: Records) -> Match[Activity]:
    pending = {deadline.activity.module: deadline.activity for deadline in records.deadlines or []}
    listed = {
        item.module: item for item in records.activities or [] if item.kind in _WORK_KINDS or item.module in pending
    }
    meant = best_match(enquiry, list((pending | listed).values()), records.course.name)
    asked = _without_course(enquiry.names, records.course.name)
    rival = max((_fit(asked, event) for event in records.events or []), default=0)
    return Match([]) if rival and all(_fit(asked, item, item.kind) < rival for item in meant.items) else meant


def events_meant(enquiry: Enquiry, records: Records, now: datetime) -> list[Event]:
    """The calendar's events that fit as well as any activity does. Of a series, the next few."""
    asked, events = _without_course(enquiry.names, records.course.name), records.events or []
    fits = [_fit(asked, event) for event in events]
    to_match = max([*fits, *(_fit(asked, item) for item in activities_meant(enquiry, records).items)], default=0)
    best = sorted(
        (event for event, fit in zip(events, fits, strict=True) if fit and fit >= to_match), key=lambda event: event.at
    )
    return [event for event in best if event.at >= now][:MOST_IN_DETAIL] or best[-1:]


def in_detail(enquiry: Enquiry, records: Records) -> list[Activity]:
    """The activities to tell everything about. Many of them, or a stretch of time, call for a list instead."""
    if {Topic.DUE, Topic.SUBMITTED, Topic.ABOUT}.isdisjoint(enquiry.topics):
        return []
    meant = activities_meant(enquiry, records).items
    return meant if len(meant) == 1 or (len(meant) <= MOST_IN_DETAIL and not enquiry.period) else []


def submissions_to_list(enquiry: Enquiry, records: Records) -> list[Activity]:
    if Topic.SUBMITTED not in enquiry.topics:
        return []
    assignments = [activity for activity in records.activities or [] if activity.kind == "assign"]
    return activities_meant(enquiry, records).items or assignments


def is_named_in(enquiry: Enquiry, text: str) -> bool:
    """Whether the text has the enquiry's number beside a word for work, as "Assignment 2" and "second essay" do."""
    numbers = set(filter(str.isdecimal, enquiry.names))
    kinds = set(enquiry.names).intersection(WORDS["kinds"]) or set(words(WORDS["hints"]["any_work"]))
    pairs = pairwise(KINDS.get(word, word) for word in words(text))
    return any(not (numbers.isdisjoint(pair) or kinds.isdisjoint(pair)) for pair in pairs)


def _without_course(asked: Sequence[str], course: str) -> list[str]:
    """In "what is due in Cost Accounting?", "cost" names no essay on costs."""
    title = set(words(course))
    names_course = len(title.intersection(asked)) >= min(2, len(title))
    return [word for word in asked if not (names_course and word in title)]


def _names_of(item: Link) -> set[str]:
    return {KINDS.get(word, word.lstrip("0") or word) for word in words(item.name)}


def _fit(asked: Sequence[str], item: Link, kind: str = "") -> float:
    names = _names_of(item)
    numbers, asked_numbers = set(filter(str.isdecimal, names)), set(filter(str.isdecimal, asked))
    if numbers and asked_numbers and numbers.isdisjoint(asked_numbers):
        return 0
    found = [word for word in asked if any(_same(word, name) for name in names)]
    is_related = not EXAMS.isdisjoint(asked) and (kind == "quiz" or not EXAMS.isdisjoint(names))
    # One stray word in common with a long message is chance, and so is the number in "essay 2" and "Quiz 2".
    telling = [word for word in found if word in WORDS["kinds"]]
    if not (is_related or telling or len(found) > 1 or 2 * len(found) >= len(asked)):
        return 0
    if set(found) <= numbers and not is_related and any(word in WORDS["kinds"] for word in asked):
        return 0
    return len(found) + 0.25 * is_related + 0.25 * (kind in asked) + 0.5 * len({"midterm", "final"} & set(found))


def _same(word: str, name: str) -> bool:
    return word == name or (min(len(word), len(name)) > 3 and word.isalpha() and fuzz.ratio(word, name) >= SAME_WORD)
