from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from orchestrator.models.turns import Turn
from storage.fields import EncryptedTextField


class Run(models.Model):
    """One attempt's way through a flow."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Under way")
        DONE = "done", _("Completed")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Stopped")  # by the student
        ABANDONED = "abandoned", _("Interrupted")  # its worker died or lost the lease

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="runs")
    flow = models.CharField(max_length=32)
    attempt = models.PositiveSmallIntegerField()
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.RUNNING)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    duration_ms = models.PositiveIntegerField(null=True)
    model_calls = models.PositiveSmallIntegerField(default=0)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    steps = models.JSONField(default=list)  # Trace.metadata
    contents = EncryptedTextField(blank=True)  # Trace.contents

    class Meta:
        verbose_name = _("run")
        verbose_name_plural = _("runs")
        permissions = [("view_run_contents", "Can view each node's input and output")]

    def __str__(self) -> str:
        return str(_("Run %(number)s") % {"number": self.pk})

    def milliseconds_until(self, moment: datetime) -> int:
        return max(0, round((moment - self.started_at).total_seconds() * 1000))
