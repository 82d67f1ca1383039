from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models import Enrolment


class ToolUse(models.Model):
    """One call by a person's own assistant, kept only to count it in every web process."""

    KEPT_FOR = timedelta(days=2)  # longer than any zone's day

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="tool_uses", db_index=False)
    is_message = models.BooleanField()  # it counts against the quota as one
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["enrolment", "created_at"], name="tool_uses_in_order")]

    def __str__(self) -> str:
        return f"Tool use {self.pk}"
