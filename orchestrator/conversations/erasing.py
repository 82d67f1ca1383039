"""Deleting a conversation. Its text goes from wherever it was copied; its turns stay as plain metadata.

The quota, mastery and the policy's rewards rest on that metadata, so deleting changes none of them.
"""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from courses.locking import lock_person
from courses.models import InboxItem
from learners.models import PosedExercise
from learners.paths.forgetting import forget_goals
from orchestrator.models import Attachment, Conversation, Outcome, Run, Turn, TurnEvent
from storage.fields import EncryptedTextField
from storage.leases import OPEN_STATUSES, Status


@transaction.atomic
def erase(conversation: Conversation) -> None:
    enrolment, turns, now = conversation.enrolment, conversation.turns.all(), timezone.now()
    # The lock under which messages are accepted, so that none slips in behind this.
    lock_person(enrolment.person_id)
    Conversation.objects.filter(pk=conversation.pk).update(deleted_at=now, **_blanks(Conversation))
    # First of all: this waits for a worker that is committing, and takes the lease from any other.
    still_open = turns.filter(status__in=OPEN_STATUSES)
    still_open.update(status=Status.CANCELLED, outcome=Outcome.STOPPED, due_at=None, finished_at=now)
    # The idempotency key stays, so that a late retry is refused instead of bringing the message back.
    turns.update(request_digest="", **_blanks(Turn))

    TurnEvent.objects.filter(turn__in=turns).delete()
    Attachment.objects.filter(turn__in=turns).delete()
    conversation.handoffs.all().delete()
    # Staff must still be able to reach a student who may be in danger.
    InboxItem.objects.filter(turn_id__in=turns.values("pk")).exclude(kind=InboxItem.Kind.WELLBEING).delete()
    _erase_runs(conversation)
    _erase_from_profile(conversation)


def _erase_runs(conversation: Conversation) -> None:
    runs = Run.objects.filter(turn__enrolment=conversation.enrolment_id)
    own = Q(turn__conversation=conversation)
    runs.filter(own, status=Run.Status.RUNNING).update(status=Run.Status.CANCELLED)
    # Any later run of this student's may have recalled a memory or a goal from it.
    runs.filter(own | Q(started_at__gte=conversation.created_at)).update(**_blanks(Run))


def _erase_from_profile(conversation: Conversation) -> None:
    enrolment, turn_ids = conversation.enrolment, conversation.turns.values("pk")
    enrolment.notes.filter(conversation_id=conversation.pk).delete()
    enrolment.exercises.filter(closed_by__in=turn_ids).update(response="")
    unanswered = enrolment.exercises.filter(posed_by__in=turn_ids, state=PosedExercise.State.OPEN)
    unanswered.update(state=PosedExercise.State.EXPIRED, closed_at=timezone.now())
    forget_goals(enrolment.paths.filter(Q(planned_in__in=turn_ids) | Q(pk__in=conversation.turns.values("path"))))


def _blanks(model: type[Conversation | Turn | Run]) -> dict[str, str]:
    return {field.name: "" for field in model._meta.fields if isinstance(field, EncryptedTextField)}
