import uuid

from django.db import models
from django.utils import timezone

from courses.models import Enrolment
from orchestrator.models.turns import Turn
from storage.fields import EncryptedBinaryField, EncryptedTextField


class Attachment(models.Model):
    """A file that a student added to a message. What is large is in its `content`, so that listing is cheap."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="attachments")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="attachments")  # null until it is sent
    place = models.PositiveSmallIntegerField(default=0)  # among its message's files
    last_used_in = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="+")
    name = EncryptedTextField()
    media_type = models.CharField(max_length=100, default="text/plain")
    size = models.PositiveIntegerField("bytes stored", default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return f"Attachment {self.id}"

    @property
    def is_image(self) -> bool:
        return self.media_type.startswith("image/")


class AttachmentContent(models.Model):
    class Reader(models.TextChoices):
        PARSER = "parser"
        VISION = "vision"
        OCR = "ocr"

    attachment = models.OneToOneField(Attachment, models.CASCADE, primary_key=True, related_name="content")
    read_by = models.CharField(max_length=8, blank=True, choices=Reader)  # empty until a worker has read it
    has_gaps = models.BooleanField(default=False)  # some of its pages or pictures gave no text
    text = EncryptedTextField(blank=True)
    data = EncryptedBinaryField()

    def __str__(self) -> str:
        return f"Content of {self.pk}"
