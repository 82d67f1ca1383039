"""A file is its student's alone. It waits to be sent, and from then on goes with its turn."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from courses.locking import lock_person
from courses.models import Enrolment
from knowledge.readers.uploads import Upload
from orchestrator.models import Attachment, Turn
from orchestrator.models.attachments import AttachmentContent
from storage.leases import Status

MEGABYTE = 1_000_000
FILES_A_MESSAGE = 5
MOST_UNSENT = 20
UNSENT_LIFETIME = timedelta(hours=24)


class UnknownAttachment(Exception):
    pass


class StorageFull(Exception):
    pass


def attachments_of(enrolment: Enrolment) -> QuerySet[Attachment]:
    return enrolment.attachments.filter(turn__conversation__deleted_at=None).exclude(_expired())


def bytes_left(enrolment: Enrolment) -> int:
    """Shared between a person's courses."""
    stored = Attachment.objects.filter(enrolment__person=enrolment.person_id).exclude(_expired())
    allowed: int = settings.UPLOAD_STORAGE_MEGABYTES * MEGABYTE
    return max(0, allowed - int(stored.aggregate(size=Sum("size", default=0))["size"]))


def store(enrolment: Enrolment, name: str, upload: Upload) -> Attachment:
    content = AttachmentContent(data=upload.data)
    if extract := upload.extract:
        content.text, content.has_gaps, content.read_by = extract.text, extract.has_gaps, content.Reader.PARSER
    with transaction.atomic():
        lock_person(enrolment.person_id)
        # Files left behind in closed tabs are out of the student's sight, so they make room unasked.
        unsent = enrolment.attachments.filter(turn=None).order_by("-created_at").values_list("pk", flat=True)
        Attachment.objects.filter(pk__in=list(unsent[MOST_UNSENT - 1 :])).delete()
        return _create(enrolment, name, upload.media_type, content)


def attach(turn: Turn, ids: Sequence[UUID]) -> None:
    """In the transaction that accepts the turn. A file that was sent before is copied, so each turn owns its own."""
    if not ids:
        return
    is_free = Q(turn=None) | Q(turn__status__in=[Status.FAILED, Status.CANCELLED])
    sendable = attachments_of(turn.enrolment).filter(is_free | Q(turn__conversation=turn.conversation_id)).in_bulk(ids)
    for place, pk in enumerate(dict.fromkeys(ids)):
        if (attachment := sendable.get(pk)) is None:
            raise UnknownAttachment
        if attachment.turn_id:
            attachment = _create(turn.enrolment, attachment.name, attachment.media_type, attachment.content)
        if not Attachment.objects.filter(pk=attachment.pk).update(turn=turn, place=place):
            raise UnknownAttachment


def delete_expired() -> None:
    expired = Attachment.objects.filter(_expired())
    if expired.exists():  # on SQLite, even deleting nothing takes the write lock
        expired.delete()


def _create(enrolment: Enrolment, name: str, media_type: str, content: AttachmentContent) -> Attachment:
    size = len(content.data)
    if size > bytes_left(enrolment):
        raise StorageFull
    content.attachment = Attachment.objects.create(enrolment=enrolment, name=name, media_type=media_type, size=size)
    content.save(force_insert=True)
    return content.attachment


def _expired() -> Q:
    return Q(turn=None, created_at__lt=timezone.now() - UNSENT_LIFETIME)
