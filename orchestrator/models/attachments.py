import uuid

from django.db import models
from django.utils import timezone

from courses.models import Enrolment
from orchestrator.models.turns import Turn
from storage.fields import EncryptedTextField


class Attachment(models.Model):
    """A file that a student added to a message."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="attachments")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="attachments")  # null until it is sent
    name = EncryptedTextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attachment {self.id}"
