import uuid

from django.db import models
from django.utils import timezone

from courses.models import Enrolment
from storage.fields import EncryptedTextField


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="conversations")
    turn_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)  # its latest message
    deleted_at = models.DateTimeField(null=True)
    title = EncryptedTextField(blank=True)  # only one that the student gave it

    def __str__(self) -> str:
        return f"Conversation {self.id}"
