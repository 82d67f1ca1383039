"""How much a student has done lately, against their own earlier level."""

import math
from collections import Counter
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from learners.models.mastery import Evidence, Source
from learners.models.xapi import XapiStatement
from storage.prepared import prepared

RECENT_DAYS, EARLIER_DAYS = 7, 28
ACTIVE_DAYS_NEEDED = 3  # fewer earlier days show no habit to compare with


def engagement_of(enrolment_id: int) -> float | None:
    """From 0, nothing this week, to 1, at least their usual amount. None without an earlier level."""
    now = timezone.now()
    moments = _moments(enrolment_id, now - timedelta(days=RECENT_DAYS + EARLIER_DAYS))
    # The root keeps one long evening, or a talkative simulation, from setting the level.
    effort = {age: math.sqrt(count) for age, count in Counter((now - at).days for at in moments).items()}
    earlier = [age for age in effort if age >= RECENT_DAYS]
    if len(earlier) < ACTIVE_DAYS_NEEDED:
        return None
    weeks = math.ceil((max(earlier) + 1 - RECENT_DAYS) / RECENT_DAYS)
    usual = sum(effort[age] for age in earlier) / weeks
    return min(1.0, sum(amount for age, amount in effort.items() if age < RECENT_DAYS) / usual)


@prepared
def _moments(enrolment_id: int, since: datetime) -> QuerySet[Evidence, datetime]:
    window = {"enrolment": enrolment_id, "at__gt": since}
    practice = Evidence.objects.filter(source=Source.PRACTICE, **window).values_list("at", flat=True)
    return practice.union(XapiStatement.objects.filter(**window).values_list("at", flat=True), all=True)
