from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course

# Together they must leave room for the material in a small model's prompt.
MAX_OBJECTIVES = 800
MAX_INSTRUCTION = 500


class Instructions(models.Model):
    """One version of what the teachers tell the agents. A version is never changed: restoring makes a new one."""

    TEXTS = ("objectives", "pedagogical", "technical", "analytical", "empathetic")

    course = models.ForeignKey(Course, models.CASCADE, related_name="instructions", db_index=False)
    number = models.PositiveIntegerField()
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    restored_from = models.PositiveIntegerField(null=True)

    objectives = models.TextField(
        _("Course objectives"),
        max_length=MAX_OBJECTIVES,
        blank=True,
        help_text=_("What students should be able to do by the end. All four agents below read this."),
    )
    pedagogical = models.TextField(
        _("When explaining ideas"),
        max_length=MAX_INSTRUCTION,
        blank=True,
        help_text=_("For the pedagogical agent. For example: “Take your examples from nursing.”"),
    )
    technical = models.TextField(
        _("When working through steps"),
        max_length=MAX_INSTRUCTION,
        blank=True,
        help_text=_("For the technical agent. For example: “Use SI units, and name each rule that you apply.”"),
    )
    analytical = models.TextField(
        _("When giving feedback"),
        max_length=MAX_INSTRUCTION,
        blank=True,
        help_text=_("For the analytical agent. For example: “Comment on the reasoning before the result.”"),
    )
    empathetic = models.TextField(
        _("When encouraging"),
        max_length=MAX_INSTRUCTION,
        blank=True,
        help_text=_("For the empathetic agent. For example: “Suggest joining a study group.”"),
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def texts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.TEXTS}
