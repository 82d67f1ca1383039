"""How many messages a student may still send. Failed turns are free, and so are those stopped unread.

A computation that the student's own assistant asks for counts as a message.
"""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from courses.models import Enrolment
from orchestrator.models import ToolUse, Turn
from storage.leases import Status

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Quota:
    left_today: int
    resets_at: datetime
    blocked_until: datetime | None


def quota_of(enrolment: Enrolment) -> Quota:
    """The operator's limits are shared between a person's courses. A course's own count only its messages."""
    now, course = timezone.now(), enrolment.course
    zone = ZoneInfo(course.site.time_zone)
    midnight = datetime.combine(now.astimezone(zone).date(), time.min, zone)
    stopped_unread = Q(status=Status.CANCELLED, outcome="")  # they still count towards the minute's limit
    today, last_minute = Q(created_at__gte=midnight) & ~stopped_unread, Q(created_at__gt=now - MINUTE)
    here = Q(enrolment=enrolment.pk)
    used = (
        Turn.objects.filter(enrolment__person_id=enrolment.person_id, created_at__gte=min(midnight, now - MINUTE))
        .exclude(status=Status.FAILED)
        .aggregate(
            today=Count("pk", filter=today),
            today_here=Count("pk", filter=today & here),
            last_minute=Count("pk", filter=last_minute),
            last_minute_here=Count("pk", filter=last_minute & here),
            minute_began=Min("created_at", filter=last_minute),
            minute_began_here=Min("created_at", filter=last_minute & here),
        )
    )
    computations = ToolUse.objects.filter(
        enrolment__person_id=enrolment.person_id, is_message=True, created_at__gte=min(midnight, now - MINUTE)
    )
    for at, enrolment_id in computations.values_list("created_at", "enrolment"):
        for scope in ("", "_here") if enrolment_id == enrolment.pk else ("",):
            used[f"today{scope}"] += at >= midnight
            if at > now - MINUTE:
                used[f"last_minute{scope}"] += 1
                used[f"minute_began{scope}"] = min(at, used[f"minute_began{scope}"] or at)
    left_today = settings.MESSAGES_PER_DAY - used["today"]
    if course.messages_per_day:
        left_today = min(left_today, course.messages_per_day - used["today_here"])
    resets_at = midnight + timedelta(days=1)
    if left_today <= 0:
        return Quota(0, resets_at, blocked_until=resets_at)
    if course.messages_per_minute and used["last_minute_here"] >= course.messages_per_minute:
        return Quota(left_today, resets_at, blocked_until=used["minute_began_here"] + MINUTE)
    too_fast = used["last_minute"] >= settings.MESSAGES_PER_MINUTE
    return Quota(left_today, resets_at, blocked_until=used["minute_began"] + MINUTE if too_fast else None)
