from django.db import models
from django.utils import timezone

from orchestrator.models.conversations import Conversation
from storage.fields import EncryptedTextField


class Handoff(models.Model):
    """A conversation that a student passed to the course's staff."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="handoffs")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Hand-off {self.pk}"


class TeacherReply(models.Model):
    handoff = models.ForeignKey(Handoff, models.CASCADE, related_name="replies")
    text = EncryptedTextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Reply to {self.handoff}"
