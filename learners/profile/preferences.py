"""A student's preferences: their own setting, else their feedback, else what has worked for the class."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.core.cache import cache
from django.db import transaction
from django.db.models import Sum

from courses.models import Enrolment
from learners.models import StyleReward, Taste
from learners.profile.leanings import (
    VALUES,
    Leaning,
    Rated,
    Style,
    Value,
    pull_of_rewards,
    side_for_class,
    side_of,
    value_of,
)

REWARDS_HEEDED = 30
CLASS_SECONDS = 600


class Origin(StrEnum):
    STUDENT = "student"
    FEEDBACK = "feedback"
    CLASS = "class"
    NONE = "none"


@dataclass(frozen=True)
class Setting:
    value: Value | None
    source: Origin


def settings_of(taste: Taste, course_id: int) -> dict[str, Setting]:
    of_class = _class_style(course_id)
    settings = {}
    for name in VALUES:
        leaning = _leaning(taste, name)
        offers = {
            Origin.STUDENT: taste.chosen.get(name),
            Origin.FEEDBACK: value_of(name, leaning.side),
            Origin.CLASS: None if _objects_to(leaning, side_of(name, of_class[name])) else of_class[name],
        }
        source = next((source for source, value in offers.items() if value is not None), Origin.NONE)
        settings[name] = Setting(offers.get(source), source)
    return settings


def choose(enrolment: Enrolment, values: Mapping[str, Value | None]) -> None:
    """None returns a preference to automatic."""
    with _editing(enrolment.pk) as taste:
        taste.chosen = {name: value for name, value in {**taste.chosen, **values}.items() if value is not None}


def note_requests(enrolment_id: int, passing: Style, standing: Style, at: datetime) -> None:
    with _editing(enrolment_id) as taste:
        for name, value in {**passing, **standing}.items():
            side = side_of(name, value)
            leaning = _leaning(taste, name).after_request(side, at.timestamp(), standing=name in standing)
            taste.leanings[name] = asdict(leaning)


def note_reward(enrolment_id: int, turn_id: UUID, asked_at: datetime, answer: Rated) -> None:
    """A turn has one row, and the pull is worked out afresh from the rows, so a replaced reward counts once."""
    with _editing(enrolment_id) as taste:
        StyleReward.objects.update_or_create(
            turn_id=turn_id, defaults={"enrolment_id": enrolment_id, "asked_at": asked_at, **vars(answer)}
        )
        latest = StyleReward.objects.filter(enrolment=enrolment_id).order_by("-asked_at")[:REWARDS_HEEDED]
        for name in VALUES:
            leaning = _leaning(taste, name)
            rows = (row for row in latest if row.asked_at.timestamp() >= leaning.since)
            pull = pull_of_rewards(name, [Rated(row.style, row.value, row.weight) for row in rows])
            taste.leanings[name] = asdict(replace(leaning, rewarded=pull))


def _leaning(taste: Taste, name: str) -> Leaning:
    return Leaning(**taste.leanings.get(name, {}))


def _objects_to(leaning: Leaning, side: int) -> bool:
    """The class must not bring back a style that this student once asked to be rid of."""
    return leaning.settled * side < 0


@contextmanager
def _editing(enrolment_id: int) -> Iterator[Taste]:
    with transaction.atomic(savepoint=False):
        taste, _ = Taste.objects.select_for_update().get_or_create(enrolment_id=enrolment_id)
        yield taste
        taste.save()


def _class_style(course_id: int) -> dict[str, Value | None]:
    key = f"class-style:{course_id}"
    style: dict[str, Value | None] | None = cache.get(key)
    if style is None:
        rewards = StyleReward.objects.filter(enrolment__course=course_id, enrolment__role=Enrolment.Role.STUDENT)
        students = defaultdict(list)
        for student, *rated in rewards.values_list("enrolment", "style", "value").annotate(Sum("weight")):
            students[student].append(Rated(*rated))
        style = {name: value_of(name, side_for_class(name, students.values())) for name in VALUES}
        cache.set(key, style, CLASS_SECONDS)
    return style
