from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Enrolment
from domain.vocabulary import Language, choices
from knowledge.models import Concept, Document
from storage.fields import EncryptedTextField


class LearningPath(models.Model):
    """What one student is to study, and why. Write it through `learners.paths.keeping`, read it through `showing`."""

    class Origin(models.TextChoices):
        ASKED = "asked", _("The student asked")
        OFFERED = "offered", _("Offered after an alert")

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="paths")
    origin = models.CharField(_("how it began"), max_length=8, choices=Origin)
    planned_in = models.UUIDField(null=True, help_text="The last turn that asked for it.")
    language = models.CharField(max_length=8, choices=choices(Language))
    revision = models.PositiveIntegerField(default=1)
    seen = models.BooleanField(_("seen by the student"), default=False)
    news = models.PositiveIntegerField(default=0, help_text="Ticks and answers that it has yet to be adapted to.")
    created_at = models.DateTimeField(default=timezone.now)
    planned_at = models.DateTimeField(default=timezone.now, help_text="The time available counts from then.")
    adapted_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, help_text="When it was put away or replaced.")

    goal = EncryptedTextField(blank=True)
    minutes_available = models.PositiveIntegerField(null=True)
    reason = EncryptedTextField(blank=True)
    changed = EncryptedTextField(blank=True)
    diagnosis = EncryptedTextField(blank=True)  # JSON: domain.paths.Diagnosis
    basis = EncryptedTextField(blank=True)  # JSON: learners.paths.basis.Basis
    by_model = models.BooleanField("ordered by a chat model", default=False)
    flow_steps = models.JSONField(default=list)  # Trace.metadata

    class Meta:
        verbose_name = _("learning path")
        verbose_name_plural = _("learning paths")
        constraints = [
            models.UniqueConstraint(fields=["enrolment"], condition=models.Q(closed_at=None), name="one_current_path")
        ]

    def __str__(self) -> str:
        return f"Path {self.pk}"


class PathStep(models.Model):
    """A resource, or a part of one. It points at passages by position, which outlasts indexing them again."""

    class DoneBy(models.TextChoices):
        STUDENT = "student", _("Ticked by the student")
        MOODLE = "moodle", _("Done in Moodle")
        PRACTICE = "practice", _("Shown in practice")

    path = models.ForeignKey(LearningPath, models.CASCADE, related_name="steps")
    position = models.PositiveSmallIntegerField()
    resource = models.TextField(help_text="Its key in the catalogue.")
    title = models.TextField()
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    first_passage = models.PositiveIntegerField()
    last_passage = models.PositiveIntegerField()
    part = models.PositiveSmallIntegerField(default=1)
    parts = models.PositiveSmallIntegerField(default=1)
    minutes = models.FloatField()
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, related_name="+")
    causes = EncryptedTextField(blank=True)  # JSON: domain.paths.Cause, the strongest first
    reason = EncryptedTextField(blank=True)
    is_new = models.BooleanField(default=False, help_text="The last change added it.")
    since = models.DateTimeField(default=timezone.now, help_text="Only later activity and answers can finish it.")
    done_by = models.CharField(max_length=8, choices=DoneBy, blank=True)
    done_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.title
