"""What a hand-off shares, and with whom."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from courses.models import Enrolment
from courses.staff import staff_for
from orchestrator.models import Attachment, Conversation, Handoff, Outcome, TeacherReply, Turn
from rl.cells import Source
from rl.models import Reward
from storage.leases import Status

_LEFT_WITHOUT_HELP = (Outcome.NOT_COVERED, Outcome.WITHHELD, Outcome.FILTERED, Outcome.FAILED)


@dataclass(frozen=True)
class SharedTurn:
    turn: Turn
    reply: str  # empty if there was none yet when the student handed over


def teachers_of(student: Enrolment) -> list[str]:
    """The usernames of those who can open what this student hands over. A preview reaches nobody."""
    if student.role == Enrolment.Role.PREVIEW:
        return []
    return sorted(staff_for(student).values_list("person__username", flat=True))


def shared_thread(handoff: Handoff) -> list[SharedTurn | Handoff]:
    """The turns and the hand-offs that still stand, in order, ending with this one."""
    turns = _shared_turns(handoff).order_by("number").prefetch_related("attachments")
    handoffs = standing(handoff.conversation).filter(pk__lte=handoff.pk)
    thread: list[SharedTurn | Handoff] = [
        *(SharedTurn(turn, turn.reply if _ended_before(turn, handoff) else "") for turn in turns),
        *handoffs.prefetch_related("replies__author", "replies__notification"),
    ]
    return sorted(thread, key=lambda entry: entry.last_turn if isinstance(entry, Handoff) else entry.turn.number)


def shared_files(handoff: Handoff) -> QuerySet[Attachment]:
    return Attachment.objects.filter(turn__in=_shared_turns(handoff))


def standing(conversation: Conversation) -> QuerySet[Handoff]:
    return conversation.handoffs.filter(withdrawn_at=None)


def conversations_with_unread_replies(student: Enrolment) -> list[UUID]:
    """The one with the latest reply comes first."""
    unread = TeacherReply.objects.filter(
        read_at=None, handoff__conversation__enrolment=student, handoff__conversation__deleted_at=None
    )
    return list(dict.fromkeys(unread.order_by("-pk").values_list("handoff__conversation", flat=True)))


def turn_that_needs_a_teacher(conversation: Conversation) -> UUID | None:
    """The latest that left the student without help, unless they have handed over since."""
    thumbs_down = Reward.objects.filter(turn_id=OuterRef("pk"), source=Source.THUMBS, value__lt=0)
    handed_over = conversation.handoffs.filter(last_turn__gte=OuterRef("number"))
    unhelpful = Q(outcome__in=_LEFT_WITHOUT_HELP) | Q(status=Status.FAILED) | Exists(thumbs_down)
    return (
        conversation.turns.filter(unhelpful, ~Exists(handed_over))
        .order_by("number")
        .values_list("pk", flat=True)
        .last()
    )


def _shared_turns(handoff: Handoff) -> QuerySet[Turn]:
    return handoff.conversation.turns.filter(number__lte=handoff.last_turn)


def _ended_before(turn: Turn, handoff: Handoff) -> bool:
    return turn.finished_at is not None and turn.finished_at <= handoff.created_at
