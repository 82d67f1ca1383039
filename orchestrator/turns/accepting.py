"""Taking a student's message. It is committed before anyone is told, so the broker only has to wake a worker."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agents.ethical import signs_of_self_harm
from courses.exam_lock import refuse_if_locked
from courses.locking import lock_person_if_any
from courses.models import Enrolment, InboxItem
from domain.page import Page
from domain.practice import Controls, dump
from orchestrator.attachments.keeping import StorageFull, UnknownAttachment, attach
from orchestrator.models import Conversation, Turn
from orchestrator.tasks import wake_worker
from orchestrator.turns.backlog import refuse_if_overloaded
from orchestrator.turns.quota import Quota, quota_of
from orchestrator.turns.running import run_turn
from storage import writing
from storage.prepared import prepared

MAX_MESSAGE_CHARACTERS = 20_000


class UnknownConversation(Exception):
    pass


class UnknownExercise(Exception):
    pass


class KeyReused(Exception):
    """The idempotency key was first used for another message."""


class OverQuota(Exception):
    def __init__(self, quota: Quota) -> None:
        self.quota = quota


@dataclass(frozen=True)
class Submission:
    message: str
    conversation: UUID | None = None
    page: Page | None = None
    controls: Controls = field(default_factory=Controls)
    attachments: tuple[UUID, ...] = ()

    @property
    def page_json(self) -> str:
        return self.page.model_dump_json(exclude_defaults=True) if self.page else ""


def accept_message(enrolment: Enrolment, submission: Submission, idempotency_key: str = "") -> Turn:
    """The new turn, or the one that this key already made."""
    wellbeing = signs_of_self_harm(submission.message)
    if not wellbeing:
        refuse_if_locked(enrolment)
        if (answer := submission.controls.answer) and not enrolment.exercises.filter(pk=answer.exercise).exists():
            raise UnknownExercise
    key = request_digest = ""
    if idempotency_key:
        key = _digest(idempotency_key)
        request = [submission.message, str(submission.conversation), submission.page_json, dump(submission.controls)]
        request_digest = _digest(json.dumps([*request, *map(str, submission.attachments)]))

    with transaction.atomic():
        # One message at a time for each person keeps keys, quotas and turn numbers exact.
        lock_person_if_any(enrolment.person_id)
        for earlier in _sent_with_key(enrolment.pk, key) if key else ():
            if earlier.request_digest != request_digest:
                raise KeyReused
            return earlier
        if not wellbeing and (quota := quota_of(enrolment)).blocked_until:
            raise OverQuota(quota)
        if not wellbeing:
            refuse_if_overloaded()
        conversation = _extend_conversation(enrolment, submission.conversation)
        turn = Turn(
            enrolment=enrolment,
            conversation=conversation,
            number=conversation.turn_count,
            idempotency_key=key,
            request_digest=request_digest,
            message=submission.message,
            page=submission.page_json,
            controls=dump(submission.controls),
            wellbeing=wellbeing,
        )
        writing.insert(turn)
        if not wellbeing:
            attach(turn, submission.attachments)
            transaction.on_commit(partial(wake_worker, turn.pk))
            return turn
        with suppress(UnknownAttachment, StorageFull):  # nothing may stand between this student and help
            attach(turn, submission.attachments)
        InboxItem.raise_for(enrolment, turn.pk, InboxItem.Kind.WELLBEING, note=submission.message)

    # Support contacts need no model, so they wait for neither a broker, a worker nor an earlier turn.
    run_turn(turn.pk)
    turn.refresh_from_db()
    return turn


def _extend_conversation(enrolment: Enrolment, conversation_id: UUID | None) -> Conversation:
    if conversation_id is None:
        return Conversation.objects.create(enrolment=enrolment, turn_count=1)
    conversation = next(iter(_conversations(enrolment.pk, conversation_id)), None)
    if conversation is None:
        raise UnknownConversation
    conversation.turn_count += 1
    conversation.active_at = timezone.now()
    writing.update(
        Conversation, {"id": conversation.pk}, turn_count=conversation.turn_count, active_at=conversation.active_at
    )
    return conversation


def _digest(text: str) -> str:
    return salted_hmac("idempotency", text, algorithm="sha256").hexdigest()


@prepared
def _sent_with_key(enrolment_id: int, key: str) -> QuerySet[Turn]:
    return Turn.objects.exclude(idempotency_key="").filter(enrolment=enrolment_id, idempotency_key=key)


@prepared
def _conversations(enrolment_id: int, conversation_id: UUID) -> QuerySet[Conversation]:
    return Conversation.objects.filter(enrolment=enrolment_id, pk=conversation_id, deleted_at=None)
