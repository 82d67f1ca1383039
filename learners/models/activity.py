from django.db import models

from courses.models import Enrolment
from knowledge.models import Document


class ActivityEvent(models.Model):
    """One thing that a student did, in Moodle or in the tutor's reader. Write it through `learners.activity`."""

    class Kind(models.TextChoices):
        VIEW = "view"
        FORUM = "forum"
        OTHER = "other"
        COMPLETED = "completed"

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="activity_events", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    module_id = models.PositiveBigIntegerField(null=True)
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")  # material outside Moodle
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["enrolment", "at"], name="activity_by_time")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.enrolment}"


class ResourceUse(models.Model):
    """The running totals of a student's events on one module or document, so that no history is read twice."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="resource_uses", db_index=False)
    module_id = models.PositiveBigIntegerField(null=True)
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    seconds = models.FloatField(default=0)  # of the timed views
    timed_views = models.IntegerField(default=0)
    last_views = models.IntegerField(default=0)  # that ended a session
    completed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "module_id"], name="one_use_per_module"),
            models.UniqueConstraint(fields=["enrolment", "document"], name="one_use_per_document"),
        ]

    def __str__(self) -> str:
        return f"A resource used by {self.enrolment}"


class LogCursor(models.Model):
    """How far Moodle's log has been read. One a student, so that a latecomer is read from the start."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True, related_name="log_cursor")
    position = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"The log of {self.enrolment}"
