from django.db import models
from django.utils import timezone

from courses.models import Site
from storage.leases import LeasedWork


class OutboxItem(LeasedWork):
    """Something to tell another system. It holds no personal text: its kind's sender reads what points to it."""

    class Kind(models.TextChoices):
        REPLY_NOTIFICATION = "reply_notification", "Moodle notification of a teacher's reply"
        STAFF_EMAIL = "staff_email", "E-mail to staff"
        WEBHOOK = "webhook", "Webhook"

    kind = models.CharField(max_length=32, choices=Kind)
    site = models.ForeignKey(Site, models.CASCADE, related_name="outbox")
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)  # so that a repeated wake-up cannot cut a pause short
    finished_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)  # one line: why the last attempt sent nothing

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="open_outbox")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"
