from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course
from courses.models.people import Person


class Quiz(models.Model):
    """One of Moodle's quizzes, listed so that a teacher can exempt it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    moodle_id = models.PositiveBigIntegerField()
    name = models.CharField(_("name"), max_length=255)
    exempt = models.BooleanField(
        _("practice quiz"), default=False, help_text=_("The tutor stays open during its attempts.")
    )

    class Meta:
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")
        constraints = [models.UniqueConstraint(fields=["course", "moodle_id"], name="one_quiz_per_moodle_id")]

    def __str__(self) -> str:
        return self.name


class AttemptLock(models.Model):
    """A quiz attempt in progress, in any of the site's courses. Stored, so that it holds while Moodle is down."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="attempt_locks")
    quiz_moodle_id = models.PositiveBigIntegerField()
    quiz_name = models.CharField(max_length=255)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Attempt at {self.quiz_name}"


class Blackout(models.Model):
    """A time in which the tutor is closed to a course's students."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="blackouts")
    reason = models.CharField(_("reason"), max_length=255, help_text=_("Shown to students, such as “Final exam”."))
    starts_at = models.DateTimeField(_("starts"))
    ends_at = models.DateTimeField(_("ends"))

    class Meta:
        verbose_name = _("blackout")
        verbose_name_plural = _("blackouts")

    def __str__(self) -> str:
        return self.reason

    def clean(self) -> None:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": _("It must end after it starts.")})
