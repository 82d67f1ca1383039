from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course
from courses.models.people import Enrolment, Person
from storage.fields import EncryptedTextField


class InboxItem(models.Model):
    """Something that a course's staff should look at."""

    class Kind(models.TextChoices):
        WELLBEING = "wellbeing", _("Wellbeing flag")
        WITHHELD = "withheld", _("Withheld reply")
        POLICY = "policy", _("Back to the usual ways of teaching")
        HANDOFF = "handoff", _("Question from a student")

    course = models.ForeignKey(Course, models.CASCADE, related_name="inbox")
    student = models.ForeignKey(Person, models.CASCADE, null=True, related_name="inbox_items")
    turn_id = models.UUIDField(null=True)
    kind = models.CharField(max_length=16, choices=Kind)
    note = EncryptedTextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    resolved = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("inbox item")
        verbose_name_plural = _("inbox")
        ordering = ["resolved", "-created_at"]
        constraints = [models.UniqueConstraint(fields=["turn_id", "kind"], name="one_inbox_item_per_turn")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.course})"

    @classmethod
    def raise_for(cls, enrolment: Enrolment, turn_id: UUID, kind: Kind, note: str) -> None:
        if enrolment.role == Enrolment.Role.PREVIEW:
            return
        details = {"course_id": enrolment.course_id, "student_id": enrolment.person_id, "note": note}
        cls.objects.get_or_create(turn_id=turn_id, kind=kind, defaults=details)
