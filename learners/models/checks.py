import json
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment
from domain.exercises import Exercise, Response
from learners.models.items import Item
from storage.fields import EncryptedTextField


class Phase(models.TextChoices):
    BEFORE = "before", _("Before the unit")
    AFTER = "after", _("After the unit")


class UnitCheck(models.Model):
    """The same few questions, asked before a unit and after it. Write it through `learners.checks.setting`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="unit_checks")
    unit = models.PositiveSmallIntegerField(null=True)  # empty: the whole course
    title = models.CharField(_("title"), max_length=255)
    before_opens_at = models.DateTimeField(_("opens"), null=True, blank=True)
    before_closes_at = models.DateTimeField(_("closes"), null=True, blank=True)
    after_opens_at = models.DateTimeField(_("opens"), null=True, blank=True)
    after_closes_at = models.DateTimeField(_("closes"), null=True, blank=True)

    class Meta:
        ordering = [models.F("unit").asc(nulls_last=True)]
        constraints = [
            models.UniqueConstraint(fields=["course", "unit"], name="one_check_per_unit"),
            models.UniqueConstraint(fields=["course"], condition=models.Q(unit=None), name="one_whole_course_check"),
        ]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        faults = {}
        for phase in Phase:
            opens, closes = getattr(self, f"{phase}_opens_at"), getattr(self, f"{phase}_closes_at")
            if opens and closes and closes <= opens:
                faults[f"{phase}_closes_at"] = _("It must close after it opens.")
        if self.before_opens_at and self.after_opens_at and self.after_opens_at <= self.before_opens_at:
            faults["after_opens_at"] = _("The check after the unit must open later than the one before it.")
        if faults:
            raise ValidationError(faults)

    def window(self, phase: Phase) -> tuple[datetime | None, datetime | None]:
        """When it opens and closes. The first check closes at the latest when the second opens."""
        if phase == Phase.AFTER:
            return self.after_opens_at, self.after_closes_at
        return self.before_opens_at, min(filter(None, (self.before_closes_at, self.after_opens_at)), default=None)

    def state(self, phase: Phase) -> str:
        (opens, closes), now = self.window(phase), timezone.now()
        if closes and closes <= now:
            return "closed"
        return "unscheduled" if opens is None else "open" if opens <= now else "scheduled"


class CheckQuestion(models.Model):
    """A practice question as it was when the check was set, so that a later edit cannot make the two checks differ."""

    unit_check = models.ForeignKey(UnitCheck, models.CASCADE, related_name="questions")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    content = models.JSONField(help_text="The exercise, with its key.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.content["stem"])[:80]

    @property
    def exercise(self) -> Exercise:
        return Exercise.model_validate(self.content)


class Sitting(models.Model):
    """One student's go at one of the two checks. Write it through `learners.checks.taking`."""

    unit_check = models.ForeignKey(UnitCheck, models.CASCADE, related_name="sittings")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="sittings", db_index=False)
    phase = models.CharField(max_length=8, choices=Phase)
    declined = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    answers = EncryptedTextField(blank=True)  # JSON: responses, by the question's id
    scores = models.JSONField(default=dict)  # once finished: from 0 to 1, by the question's id

    class Meta:
        constraints = [models.UniqueConstraint("enrolment", "unit_check", "phase", name="one_sitting_per_check")]

    def __str__(self) -> str:
        return f"Sitting {self.pk}"

    @property
    def responses(self) -> dict[int, Response]:
        return {int(pk): Response(**given) for pk, given in json.loads(self.answers or "{}").items()}
