from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.access import EVERYONE
from courses.models import Course
from domain.scaffolding import HelpLevel
from storage.fields import EncryptedTextField

HELP_LEVELS = {
    HelpLevel.HINTS.value: _("Hints only"),
    HelpLevel.STEPS.value: _("Steps, without the result"),
    HelpLevel.FULL.value: _("Full help"),
}


class GradedWork(models.Model):
    """An assignment or quiz whose questions get limited help. Write its text through `learners.graded`."""

    class Kind(models.TextChoices):
        ASSIGNMENT = "assignment", _("Assignment")
        QUIZ = "quiz", _("Quiz")

    course = models.ForeignKey(Course, models.CASCADE, related_name="graded_work")
    module_id = models.PositiveBigIntegerField(null=True, editable=False)  # empty if declared here, not in Moodle
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.ASSIGNMENT)
    title = models.TextField(_("title"))
    audience = models.CharField(max_length=100, default=EVERYONE)
    opens_at = models.DateTimeField(_("opens"), null=True, blank=True)
    closes_at = models.DateTimeField(
        _("closes"), null=True, blank=True, help_text=_("When late work is no longer taken.")
    )
    help_level = models.CharField(
        _("help allowed"),
        max_length=8,
        blank=True,
        choices=HELP_LEVELS,
        help_text=_("Leave it empty to follow the course."),
    )
    texts = EncryptedTextField(blank=True)  # JSON
    notes = EncryptedTextField(blank=True)  # JSON: its vectors and telling words, from which a text could be guessed
    embedder_name = models.TextField(blank=True)
    revision = models.CharField(max_length=16)  # new whenever texts or notes are, so that each process reloads

    class Meta:
        verbose_name = _("graded work")
        verbose_name_plural = _("graded work")
        constraints = [models.UniqueConstraint(fields=["course", "module_id"], name="one_graded_work_per_module")]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        if self.opens_at and self.closes_at and self.closes_at <= self.opens_at:
            raise ValidationError({"closes_at": _("It must close after it opens.")})

    @property
    def state(self) -> str:
        now = timezone.now()
        if self.opens_at and now < self.opens_at:
            return "not open yet"
        return "closed" if self.closes_at and self.closes_at < now else "open"
