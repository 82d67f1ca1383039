"""Everything that changes a hand-off. Locking the student's row, as a message does, keeps changes in order."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from agents.ethical import signs_of_self_harm
from courses.exam_lock import refuse_if_locked
from courses.locking import lock_person
from courses.models import Enrolment, InboxItem, Person
from orchestrator.conversations.listing import LONGEST_TITLE
from orchestrator.handoffs.notifying import can_be_notified
from orchestrator.handoffs.sharing import standing, teachers_of
from orchestrator.models import Conversation, Handoff, TeacherReply
from orchestrator.models.outbox import OutboxItem
from orchestrator.tasks import send_later

MAX_NOTE_CHARACTERS = 4000
MAX_REPLY_CHARACTERS = 20_000
MAX_HANDOFFS, PERIOD = 10, timedelta(hours=24)


class Refusal(Exception):
    pass


class NoConsent(Refusal):
    pass


class NoTeachers(Refusal):
    pass


class NothingToShare(Refusal):
    """There is neither a note nor a message that the teachers do not have."""


class TooMany(Refusal):
    def __init__(self, until: datetime) -> None:
        self.until = until


class Withdrawn(Refusal):
    pass


def hand_over(student: Enrolment, conversation_id: UUID, note: str, *, consent: bool, start: bool = False) -> Handoff:
    """Sent twice, it returns the first. With `start`, a conversation that does not exist yet is made with this id.

    Signs of self-harm raise the wellbeing flag even if the hand-off is then refused.
    """
    if wellbeing := signs_of_self_harm(note):
        _raise_wellbeing_flag(student, note)
    refuse_if_locked(student)
    if not consent:
        raise NoConsent
    if not teachers_of(student):
        raise NoTeachers
    with transaction.atomic():
        _lock_row_of(student)
        if start:
            # Titles are in sight of whoever sits beside the student, so a cry for help is never one.
            title = "" if wellbeing else Truncator(" ".join(note.split())).chars(LONGEST_TITLE)
            Conversation.objects.get_or_create(pk=conversation_id, defaults={"enrolment": student, "title": title})
        conversation = student.conversations.get(pk=conversation_id, deleted_at=None)
        latest = standing(conversation).last()
        if latest and (latest.last_turn, latest.note) == (conversation.turn_count, note):
            return latest
        if not note and conversation.turn_count == (latest.last_turn if latest else 0):
            raise NothingToShare
        _refuse_a_flood(student)
        _bring_to_top(conversation)
        item = InboxItem.objects.create(course=student.course, student=student.person, kind=InboxItem.Kind.HANDOFF)
        return conversation.handoffs.create(
            last_turn=conversation.turn_count, note=note, wellbeing=wellbeing, item=item
        )


@transaction.atomic
def withdraw(handoff: Handoff) -> None:
    """Later hand-offs go too, since they share the same messages. The student keeps the replies."""
    _lock_row_of(handoff.conversation.enrolment)
    taken_back = standing(handoff.conversation).filter(pk__gte=handoff.pk)
    InboxItem.objects.filter(handoff__in=taken_back).delete()
    taken_back.update(withdrawn_at=timezone.now())


@transaction.atomic
def reply(handoff: Handoff, author: Person, text: str) -> TeacherReply:
    """Sent twice, it returns the first. It also settles the conversation's earlier hand-offs."""
    student = handoff.conversation.enrolment
    _lock_row_of(student)
    if not standing(handoff.conversation).filter(pk=handoff.pk).exists():
        raise Withdrawn
    InboxItem.objects.filter(handoff__in=standing(handoff.conversation).filter(pk__lte=handoff.pk)).update(
        resolved=True
    )
    latest = handoff.replies.last()
    if latest and (latest.author_id, latest.text) == (author.pk, text):
        return latest
    _bring_to_top(handoff.conversation)
    notifiable = can_be_notified(student)
    notification = send_later(OutboxItem.Kind.REPLY_NOTIFICATION, student.course.site) if notifiable else None
    return handoff.replies.create(author=author, text=text, notification=notification)


def mark_read(handoff: Handoff, last_reply_id: int) -> None:
    handoff.replies.filter(pk__lte=last_reply_id, read_at=None).update(read_at=timezone.now())


def _lock_row_of(student: Enrolment) -> None:
    lock_person(student.person_id)


def _bring_to_top(conversation: Conversation) -> None:
    Conversation.objects.filter(pk=conversation.pk).update(active_at=timezone.now())


def _refuse_a_flood(student: Enrolment) -> None:
    recent = Handoff.objects.filter(conversation__enrolment=student, created_at__gt=timezone.now() - PERIOD)
    times = list(recent.order_by("-created_at").values_list("created_at", flat=True)[:MAX_HANDOFFS])
    if len(times) == MAX_HANDOFFS:
        raise TooMany(times[-1] + PERIOD)


def _raise_wellbeing_flag(student: Enrolment, note: str) -> None:
    """A note has no turn, so its digest stands in for one: sending it again that day raises no second flag."""
    digest = salted_hmac("wellbeing", f"{student.pk} {timezone.localdate()} {note}", algorithm="sha256").digest()
    InboxItem.raise_for(student, UUID(bytes=digest[:16]), InboxItem.Kind.WELLBEING, note=note)
