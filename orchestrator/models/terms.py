from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models import Course


class Term(models.Model):
    """A run of a course that has ended, with its report. Write it through `orchestrator.term.ending`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="terms")
    ended_at = models.DateTimeField()
    report = models.JSONField()  # a `TermReport`
    is_current = models.BooleanField(default=True)  # the course has been neither reset nor reopened since
    was_reset = models.BooleanField(default=False)
    kept_since = models.DateTimeField(default=timezone.now)  # not `ended_at`, so that a mistyped year erases nothing
    erased_at = models.DateTimeField(null=True)
    leavers = models.JSONField(null=True)  # the ids of the enrolments that a reset has yet to erase

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["course"], condition=models.Q(is_current=True), name="one_current_term")
        ]

    def __str__(self) -> str:
        return f"{self.course} until {self.ended_at:%Y-%m-%d}"

    @property
    def erase_at(self) -> datetime:
        return self.kept_since + timedelta(days=settings.RETENTION_DAYS)


class Inheritance(models.Model):
    """That a course has taken over from another."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="inheritance")
    source_code = models.CharField(max_length=100)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.course} from {self.source_code}"


class WaitingChoice(models.Model):
    """What a teacher chose for something of Moodle's, until that thing's copy arrives under a new id."""

    class Kind(models.TextChoices):
        DOCUMENT = "document"
        QUIZ = "quiz"
        WORK = "work"

    course = models.ForeignKey(Course, models.CASCADE, related_name="waiting_choices")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.TextField()
    digest = models.CharField(max_length=64, blank=True)  # of a document's text
    values = models.JSONField()

    def __str__(self) -> str:
        return self.name
