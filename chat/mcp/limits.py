"""The exam lock and the quota, for calls that are not turns."""

import math

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.api.problems import Problem
from chat.api.submitting import over_quota
from courses.exam_lock import refuse_if_locked
from courses.locking import lock_person
from courses.models import Enrolment
from orchestrator.models import ToolUse
from orchestrator.turns.quota import MINUTE, quota_of

LOOK_UPS_PER_MINUTE = 60


def admit_look_up(enrolment: Enrolment) -> None:
    """Reading uses no message, as in the chat page, but a program can read much faster than a person."""
    refuse_if_locked(enrolment)
    with transaction.atomic():
        _queue_up(enrolment)
        since = timezone.now() - MINUTE
        recent = ToolUse.objects.filter(enrolment__person=enrolment.person_id, is_message=False, created_at__gt=since)
        times = list(recent.values_list("created_at", flat=True))
        if len(times) >= LOOK_UPS_PER_MINUTE:
            seconds = math.ceil((min(times) - since).total_seconds())
            detail = _("That is too many look-ups in a minute. Try again in %(seconds)d seconds.")
            raise Problem(429, "over-quota", detail % {"seconds": seconds})
        _count(enrolment, is_message=False)


def admit_search(enrolment: Enrolment) -> None:
    """In the chat only a message searches, so searching ends with the day's messages."""
    admit_look_up(enrolment)
    if not (quota := quota_of(enrolment)).left_today:
        raise over_quota(quota, enrolment)


@transaction.atomic
def spend_message(enrolment: Enrolment) -> ToolUse:
    _queue_up(enrolment)
    if (quota := quota_of(enrolment)).blocked_until:
        raise over_quota(quota, enrolment)
    return _count(enrolment, is_message=True)


def _queue_up(enrolment: Enrolment) -> None:
    """The lock under which messages are accepted, which keeps the counts exact."""
    lock_person(enrolment.person_id)


def _count(enrolment: Enrolment, *, is_message: bool) -> ToolUse:
    enrolment.tool_uses.filter(created_at__lt=timezone.now() - ToolUse.KEPT_FOR).delete()
    return enrolment.tool_uses.create(is_message=is_message)
