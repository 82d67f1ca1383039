"""How many messages a student may still send. Failed turns are free, and so are those stopped unread.

A computation that the student's own assistant asks for counts as a message.
"""

import math
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from courses.models import Enrolment
from orchestrator.models import ToolUse, Turn
from storage.leases import Status
from storage.prepared import prepared

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Quota:
    left_today: int
    resets_at: datetime
    blocked_until: datetime | None


def quota_of(enrolment: Enrolment) -> Quota:
    """The site's limits are shared between a person's courses. A course's own count only its messages."""
    now, course = timezone.now(), enrolment.course
    zone = ZoneInfo(course.site.time_zone)
    midnight = datetime.combine(now.astimezone(zone).date(), time.min, zone)
    since = enrolment.person_id, midnight, now - MINUTE, min(midnight, now - MINUTE)
    everywhere = [*_turns(*since), *_computations(*since)]
    here = [used for used in everywhere if used["enrolment"] == enrolment.pk]
    limits = [
        (everywhere, course.site.quota_a_day, course.site.quota_a_minute),
        (here, course.messages_per_day or course.site.quota_a_day, course.messages_per_minute or math.inf),
    ]
    left_today = min(a_day - sum(used["today"] for used in uses) for uses, a_day, _ in limits)
    resets_at = midnight + timedelta(days=1)
    if left_today <= 0:
        return Quota(0, resets_at, blocked_until=resets_at)
    free_again = [
        min((used["minute_began"] for used in uses if used["last_minute"]), default=now) + MINUTE
        for uses, _, a_minute in limits
        if sum(used["last_minute"] for used in uses) >= a_minute
    ]
    return Quota(left_today, resets_at, blocked_until=max(free_again, default=None))


@prepared
def _turns(person_id: int, midnight: datetime, a_minute_ago: datetime, earlier: datetime) -> QuerySet[Any, Any]:
    turns = Turn.objects.filter(enrolment__person=person_id, created_at__gte=earlier).exclude(status=Status.FAILED)
    stopped_unread = Q(status=Status.CANCELLED, outcome="")  # they still count towards the minute's limit
    return _by_enrolment(turns, Q(created_at__gte=midnight) & ~stopped_unread, Q(created_at__gt=a_minute_ago))


@prepared
def _computations(person_id: int, midnight: datetime, a_minute_ago: datetime, earlier: datetime) -> QuerySet[Any, Any]:
    uses = ToolUse.objects.filter(enrolment__person=person_id, is_message=True, created_at__gte=earlier)
    return _by_enrolment(uses, Q(created_at__gte=midnight), Q(created_at__gt=a_minute_ago))


def _by_enrolment(uses: QuerySet[Any], today: Q, last_minute: Q) -> QuerySet[Any, Any]:
    counts: QuerySet[Any, Any] = uses.values("enrolment").annotate(
        today=Count("pk", filter=today),
        last_minute=Count("pk", filter=last_minute),
        minute_began=Min("created_at", filter=last_minute),
    )
    return counts
