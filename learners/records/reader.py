"""Reading a student's records: with their consent, side by side, and no more than they may see."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone
from pydantic import TypeAdapter

from courses.access import clearance_of, is_enrolled, may_use_records
from courses.models import Enrolment
from courses.moodle import moodle_of
from domain.records import (
    Activity,
    Completion,
    Dates,
    Deadline,
    Event,
    Gradebook,
    Link,
    Occasion,
    Part,
    Records,
    Work,
    WorkState,
)
from learners.records.fetching import Fetcher
from learners.records.keeping import keep, kept_parts
from moodle_client.errors import MoodleError, Unavailable
from storage.connections import release_connection

logger = logging.getLogger(__name__)

CALLS_AT_ONCE = 8
MOST_TO_CONFIRM = 24


class _Read(NamedTuple):
    fetch: Callable[[], object]
    shape: Any  # the type of its facts


def has_records(enrolment: Enrolment) -> bool:
    return bool(enrolment.person.moodle_id and enrolment.course.moodle_id and moodle_of(enrolment.course.site))


class RecordsReader:
    """For one turn of someone who `has_records`. A failed call costs only its own facts."""

    def __init__(self, enrolment: Enrolment, language: str) -> None:
        course, moodle = enrolment.course, moodle_of(enrolment.course.site)
        assert moodle is not None
        assert course.moodle_id is not None
        assert enrolment.person.moodle_id is not None
        self._enrolment = enrolment
        self._fetcher = Fetcher(moodle, course.moodle_id, enrolment.person.moodle_id, frozenset(), None, language)
        self._facts: dict[str, Any] = {}
        self._kept_at: dict[str, datetime] = {}  # when the facts that stand in were read
        self._is_down = False
        self.nothing = Records(
            Link(course.title, self._fetcher.course_url(course.moodle_id)), declined=not may_use_records(enrolment)
        )

    def read(self, parts: Collection[Part]) -> Records:
        if self.nothing.declined or not is_enrolled(self._enrolment):
            return self.nothing
        groups = frozenset(self._enrolment.groups.values_list("moodle_id", flat=True))
        fetcher = self._fetcher = replace(
            self._fetcher, group_ids=groups, modules=clearance_of(self._enrolment).modules
        )
        reads = {
            Part.COURSES: _Read(fetcher.courses, list[Link]),
            Part.ACTIVITIES: _Read(fetcher.activities, list[Activity]),
            Part.DEADLINES: _Read(fetcher.deadlines, list[Deadline]),
            Part.EVENTS: _Read(fetcher.events, list[Event]),
            Part.GRADES: _Read(fetcher.gradebook, Gradebook),
            Part.COMPLETION: _Read(fetcher.completion, dict[int, Completion]),
        }
        # Grades and completion are checked against the activities, and deadlines are confirmed through them.
        wanted = {*parts, Part.ACTIVITIES} if set(parts) - {Part.COURSES} else parts
        facts = self._side_by_side({part: reads[part] for part in wanted})
        records = replace(
            self.nothing,
            kept_since=self._kept_since(parts),
            courses=facts.get(Part.COURSES),
            activities=facts.get(Part.ACTIVITIES),
            deadlines=facts.get(Part.DEADLINES),
            events=facts.get(Part.EVENTS),
            gradebook=facts.get(Part.GRADES),
            completion=facts.get(Part.COMPLETION),
        )
        return self._with_extensions(only_visible(records, fetcher.modules))

    def look_into(self, records: Records, activities: Sequence[Activity], *, dates: bool) -> Records:
        """Add the student's work on these assignments and quizzes, and with `dates` their own dates for them."""
        known = {item.module: item for item in activities if item.kind in ("assign", "quiz") and item.instance}
        reads = {f"work:{module}": _Read(partial(self._fetcher.work, item), Work) for module, item in known.items()}
        for module, item in known.items() if dates else ():
            reads[f"dates:{module}"] = _Read(partial(self._fetcher.own_dates, item), Dates)
        facts = self._side_by_side(reads)
        return replace(
            records,
            kept_since=self._kept_since([*reads, Part.ACTIVITIES] if dates else reads, records.kept_since),
            work={module: facts[key] for module in known if (key := f"work:{module}") in facts},
            own_dates={module: facts[key] for module in known if (key := f"dates:{module}") in facts},
        )

    def _with_extensions(self, records: Records) -> Records:
        """The calendar can lack an extension, so each assignment is asked before the student is called late."""
        if not records.deadlines:
            return records
        doubtful = {
            deadline.activity.module
            for deadline in records.deadlines
            if deadline.occasion == Occasion.DUE and (deadline.may_be_extended or deadline.is_overdue(timezone.now()))
        }
        to_confirm = [item for item in records.activities or [] if item.module in doubtful][:MOST_TO_CONFIRM]
        confirmed = self.look_into(records, to_confirm, dates=False)
        deadlines = []
        for deadline in records.deadlines:
            work = confirmed.work.get(deadline.activity.module, Work(WorkState.NOT_SUBMITTED))
            if work.state not in (WorkState.SUBMITTED, WorkState.OFFLINE) or not deadline.is_overdue(timezone.now()):
                extended = work.extension and replace(deadline, at=work.extension, occasion=Occasion.EXTENDED)
                deadlines.append(extended or deadline)
        return replace(confirmed, deadlines=sorted(deadlines, key=lambda deadline: deadline.at))

    def _side_by_side(self, reads: Mapping[str, _Read]) -> dict[str, Any]:
        """Everything read so far in this turn, with these parts added."""
        reads = {part: read for part, read in reads.items() if part not in self._facts}
        fresh, unanswered = ({}, list(reads)) if self._is_down else _fetch(reads)
        self._is_down |= not (fresh or self._facts)  # so that the student does not wait for it twice
        self._facts |= fresh
        if fresh:
            keep(self._enrolment, fresh)
        for part, kept in kept_parts(self._enrolment, unanswered).items():
            self._facts[part] = TypeAdapter(reads[part].shape).validate_python(kept.facts)
            self._kept_at[part] = kept.read_at
        return self._facts

    def _kept_since(self, shown: Collection[str], so_far: datetime | None = None) -> datetime | None:
        """The age of the parts that the reply shows, and not of those that only served to check them."""
        return min(filter(None, [so_far, *map(self._kept_at.get, shown)]), default=None)


def _fetch(reads: Mapping[str, _Read]) -> tuple[dict[str, Any], list[str]]:
    """The facts that came, and the parts that got no answer. A refusal is an answer: old facts do not stand in."""
    release_connection()
    with ThreadPoolExecutor(CALLS_AT_ONCE, thread_name_prefix="records") as pool:
        calls = {part: pool.submit(read.fetch) for part, read in reads.items()}
    facts, unanswered = {}, []
    for part, call in calls.items():
        try:
            facts[part] = call.result()
        except MoodleError as error:
            logger.warning("Moodle gave no %s: %s", part, error)
            if isinstance(error, Unavailable):
                unanswered.append(part)
    return facts, unanswered


def only_visible(records: Records, verdict: frozenset[int] | None) -> Records:
    activities, deadlines, gradebook, completion = (
        records.activities,
        records.deadlines,
        records.gradebook,
        records.completion,
    )
    if verdict is not None:
        activities = activities and [item for item in activities if item.module in verdict]
        deadlines = deadlines and [item for item in deadlines if item.activity.module in verdict]
    listed = {item.module for item in activities or []}
    if gradebook and gradebook.open:
        visible = {None, *listed, *(verdict or ()), *(item.activity.module for item in deadlines or [])}
        grades = [grade for grade in gradebook.grades if grade.module in visible]
        gradebook = None if activities is None and verdict is None else replace(gradebook, grades=grades)
    if completion:
        completion = None if activities is None else {key: completion[key] for key in completion if key in listed}
    return replace(records, activities=activities, deadlines=deadlines, gradebook=gradebook, completion=completion)
