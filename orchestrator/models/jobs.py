from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Site
from storage.fields import EncryptedTextField
from storage.leases import OPEN_STATUSES, LeasedWork


class Job(LeasedWork):
    """One piece of slow work on a course or, without a course, on a site."""

    class Kind(models.TextChoices):
        SYNC = "sync", _("Read from Moodle")
        ACTIVITY = "activity", _("Read new activity from Moodle")
        STUDY = "study", _("Study the material")
        TRACING = "tracing", _("Fit the mastery model")
        RISK = "risk", _("Estimate risk")
        UPLOADS = "uploads", _("Read uploaded files")
        QUALITY = "quality", _("Check the quality")
        TERM = "term", _("Close the term")
        TOOLS = "tools", _("Discover tools")
        RETENTION = "retention", _("Delete expired data")

    kind = models.CharField(max_length=16, choices=Kind)
    site = models.ForeignKey(Site, models.CASCADE, related_name="jobs")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="jobs")
    again = models.BooleanField("asked for again since it started", default=False)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    result = models.TextField(blank=True)  # one line: what it did, or why it failed
    steps = models.JSONField(default=list)  # Trace.metadata
    contents = EncryptedTextField(blank=True)  # Trace.contents
    keeps_contents = models.BooleanField(default=True, editable=False)  # not once someone in its course is erased

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["course", "kind"], condition=models.Q(status__in=OPEN_STATUSES), name="one_open_job_per_course"
            ),
            models.UniqueConstraint(
                fields=["site", "kind"],
                condition=models.Q(status__in=OPEN_STATUSES, course__isnull=True),
                name="one_open_job_per_site",
            ),
        ]
        indexes = [models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="open_jobs")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.course or self.site}"


class PluginSwitch(models.Model):
    """The plugin last listed this course as switched on. Only such a course is switched off for leaving the list."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="plugin_switch")

    def __str__(self) -> str:
        return str(self.course)
