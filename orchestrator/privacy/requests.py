"""Erasing on request: by the person, who goes on using the tutor, or by the institution, which leaves nothing."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from courses.locking import lock_person_if_any
from courses.models import AccessToken, Enrolment, InboxItem, Person
from learners.models import SurveyMark
from orchestrator.models import ToolUse
from orchestrator.term.erasing import delete_enrolment, erase_enrolment, forget_if_unenrolled, stop_work_of
from rl.table import withdraw_rewards
from storage.leases import Status

_COUNTED_FOR = timedelta(hours=26)  # longer than any zone's day


@transaction.atomic
def start_afresh(person: Person) -> None:
    """Each enrolment makes way for an empty one. Its number is new, so work that is under way has nowhere to write."""
    lock_person_if_any(person.pk)
    enrolments = list(person.enrolments.select_related("person", "course").order_by("course"))
    messages = [_counted_messages(enrolment) for enrolment in enrolments]
    for enrolment in enrolments:  # all before any policy is locked, which a finishing turn may wait for
        stop_work_of(enrolment)
    for enrolment, counted in zip(enrolments, messages, strict=True):
        _replace(enrolment, counted)


def erase_on_request(person: Person, enrolments: Iterable[Enrolment]) -> None:
    """The account goes with the last enrolment."""
    for enrolment in enrolments:
        with transaction.atomic():
            stop_work_of(enrolment)
            withdraw_rewards(enrolment.course_id, person.pk)
            erase_enrolment(enrolment)
    forget_if_unenrolled(person)


def _replace(old: Enrolment, counted: list[ToolUse]) -> None:
    groups = list(old.groups.all())
    # Without these, erasing would be a way to a new quota or a second say in the survey, and would sign them out.
    carried: list[ToolUse | SurveyMark | AccessToken] = [
        *counted,
        *SurveyMark.objects.filter(enrolment=old, answered=True),
        *old.tokens.filter(assistant="", revoked=False, expires_at__gt=timezone.now()),
    ]
    # Staff must still be able to reach a student who may be in danger.
    flags = list(old.course.inbox.filter(student=old.person_id, kind=InboxItem.Kind.WELLBEING, resolved=False))
    withdraw_rewards(old.course_id, old.person_id)
    delete_enrolment(old)

    new = Enrolment.objects.create(
        person=old.person, course=old.course, role=old.role, active=old.active, erased_at=timezone.now()
    )
    new.groups.set(groups)
    for row in carried:
        row.enrolment = new
    for model in {type(row) for row in carried}:
        model._default_manager.bulk_create([row for row in carried if type(row) is model])  # type: ignore[misc]
    InboxItem.objects.bulk_create(flags)  # sends no signal, so nobody is told of them again


def _counted_messages(enrolment: Enrolment) -> list[ToolUse]:
    """Only their times. One that was stopped unread is free, except within its minute."""
    now = timezone.now()
    turns = enrolment.turns.filter(created_at__gt=now - _COUNTED_FOR).exclude(status=Status.FAILED)
    turns = turns.exclude(status=Status.CANCELLED, outcome="", created_at__lt=now - timedelta(minutes=1))
    uses = enrolment.tool_uses.filter(created_at__gt=now - _COUNTED_FOR).values_list("is_message", "created_at")
    counted = [*uses, *((True, at) for at in turns.values_list("created_at", flat=True))]
    return [ToolUse(is_message=is_message, created_at=at) for is_message, at in counted]
