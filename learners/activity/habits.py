"""How long a student, and a class, usually spend."""

import math
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import fmean

from django.db.models import Avg, Count
from django.db.models.functions import Ln

from courses.access import may_use_records, module_of
from courses.models import Course, Enrolment
from knowledge.models import Document
from learners.activity.recording import events_in
from learners.activity.timing import COMPLETED, Target, target_named, time_spent
from learners.consenting import with_usable_records
from learners.models import ResourceUse

GLANCE_SECONDS = 15  # less is a click on the way elsewhere, or a download, and says nothing of reading
FEWEST_RESOURCES = 3
FEWEST_STUDENTS = 5
FORUM_PERIOD = timedelta(days=28)
MOST_RECENT_EVENTS = 3000


@dataclass(frozen=True)
class Habits:
    minutes_per_resource: float | None = None  # None until there is enough activity
    forum_minutes: float = 0  # a day
    minutes: dict[Target, float] = field(default_factory=dict)  # on each that was opened; 0 if nothing tells
    completed: set[Target] = field(default_factory=set)


def target_of(document: Document) -> Target:
    module_id = module_of(document.audience)
    return ("document", document.pk) if module_id is None else ("module", module_id)


def habits_of(enrolment: Enrolment) -> Habits:
    """A view that ended a session counts as this student's mean timed view."""
    if not may_use_records(enrolment):
        return Habits()
    rows = enrolment.resource_uses.all()
    uses = {target: use for use in rows if (target := target_named(use.module_id, use.document_id))}
    read = {target: use for target, use in uses.items() if use.seconds >= GLANCE_SECONDS}
    mean_view = sum(use.seconds for use in read.values()) / max(1, sum(use.timed_views for use in read.values()))
    minutes = {
        target: (use.seconds + use.last_views * mean_view) / 60
        for target, use in uses.items()
        if use.timed_views or use.last_views
    }
    return Habits(
        fmean(minutes[target] for target in read) if len(read) >= FEWEST_RESOURCES else None,
        _daily_forum_minutes(enrolment),
        minutes,
        {target for target, use in uses.items() if use.completed},
    )


def _daily_forum_minutes(enrolment: Enrolment) -> float:
    """Over the four weeks up to their latest click, or as many days of them as their clicks span."""
    latest = events_in(enrolment.activity_events.exclude(kind=COMPLETED).order_by("-at")[:MOST_RECENT_EVENTS])
    if not latest:
        return 0
    period = min(FORUM_PERIOD, latest[0].at - latest[-1].at)
    spent = time_spent(event for event in latest if latest[0].at - event.at <= period)
    return spent.forum_minutes / max(1, math.ceil(period / timedelta(days=1)))


def usual_minutes(course: Course) -> dict[Target, float]:
    """The geometric mean of the students' timed minutes, which one tab left open hardly moves."""
    students = with_usable_records(course.enrolments.filter(role=Enrolment.Role.STUDENT))
    rows = (
        ResourceUse.objects.filter(enrolment__in=students, seconds__gte=GLANCE_SECONDS)
        .values_list("module_id", "document_id")
        .annotate(students=Count("pk"), log_seconds=Avg(Ln("seconds")))
        .filter(students__gte=FEWEST_STUDENTS)
    )
    return {
        target: math.exp(log_seconds) / 60
        for module_id, document_id, _, log_seconds in rows
        if (target := target_named(module_id, document_id))
    }
