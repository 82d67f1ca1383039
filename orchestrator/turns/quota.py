"""How many messages a student may still send. Failed turns are free, and so are those stopped unread."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from courses.models import Enrolment
from orchestrator.models import Turn
from storage.leases import Status

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Quota:
    left_today: int
    resets_at: datetime
    blocked_until: datetime | None


def quota_of(enrolment: Enrolment) -> Quota:
    """A person's quota, shared between their courses."""
    now = timezone.now()
    zone = ZoneInfo(enrolment.course.site.time_zone)
    midnight = datetime.combine(now.astimezone(zone).date(), time.min, zone)
    last_minute = Q(created_at__gt=now - MINUTE)
    stopped_unread = Q(status=Status.CANCELLED, outcome="")  # they still count towards the minute's limit
    used = (
        Turn.objects.filter(enrolment__person_id=enrolment.person_id, created_at__gte=min(midnight, now - MINUTE))
        .exclude(status=Status.FAILED)
        .aggregate(
            today=Count("pk", filter=Q(created_at__gte=midnight) & ~stopped_unread),
            last_minute=Count("pk", filter=last_minute),
            minute_began=Min("created_at", filter=last_minute),
        )
    )
    left_today = max(0, settings.MESSAGES_PER_DAY - used["today"])
    resets_at = midnight + timedelta(days=1)
    if not left_today:
        return Quota(0, resets_at, blocked_until=resets_at)
    too_fast = used["last_minute"] >= settings.MESSAGES_PER_MINUTE
    return Quota(left_today, resets_at, blocked_until=used["minute_began"] + MINUTE if too_fast else None)
