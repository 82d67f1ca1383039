"""Following Moodle's log from where each student's reading stopped."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime

from django.db import transaction

from courses.models import Course, Enrolment
from learners.activity.recording import record_events
from learners.activity.timing import Event
from learners.consenting import moodle_students, with_usable_records
from learners.models import LogCursor
from moodle_client.activity import MAX_USERS, log_page
from moodle_client.client import MoodleClient

MOST_PAGES = 100  # for one batch of students in one reading; the next reading goes on from there


class LogIsOff(Exception):
    pass


def read_log(course: Course, client: MoodleClient, course_id: int, guard: Callable[[], None]) -> int:
    """How many events were new. Raises `LogIsOff` and `MoodleError`. `guard` runs before each write."""
    students = moodle_students(course)
    positions = dict(LogCursor.objects.filter(enrolment__course=course).values_list("enrolment", "position"))
    missing = [LogCursor(enrolment=student) for student in students.values() if student.pk not in positions]
    LogCursor.objects.bulk_create(missing, ignore_conflicts=True)
    new = 0
    for is_new in (False, True):  # apart, so that a newcomer does not have the class's history read again
        group = [(user, student) for user, student in students.items() if is_new != bool(positions.get(student.pk))]
        for start in range(0, len(group), MAX_USERS):
            batch = dict(group[start : start + MAX_USERS])
            after = min(positions.get(each.pk, 0) for each in batch.values())
            new += _read_pages(client, course_id, batch, after, guard)
    return new


def _read_pages(
    client: MoodleClient, course_id: int, students: dict[int, Enrolment], after: int, guard: Callable[[], None]
) -> int:
    new = 0
    consenting = with_usable_records(Enrolment.objects.filter(pk__in=[student.pk for student in students.values()]))
    for _ in range(MOST_PAGES):
        page = log_page(client, course_id, list(students), after)
        if not page.logged:
            raise LogIsOff
        events = defaultdict(list)
        for each in page.events:
            events[each.user].append(Event(each.kind, datetime.fromtimestamp(each.time, UTC), each.module or None))
        for user in events.keys() & students.keys():
            with transaction.atomic():
                guard()
                new += len(record_events(students[user], events[user]))
        with transaction.atomic():
            guard()
            # Whoever was forgotten in the meantime keeps their place at the start.
            LogCursor.objects.filter(enrolment__in=consenting, position__gte=after).update(position=page.cursor)
        if not page.more:
            break
        after = page.cursor
    return new
