from uuid import UUID

from django.db import models
from django.utils import timezone

from courses.models.course import Course
from courses.models.people import Enrolment, Person
from storage.fields import EncryptedTextField


class InboxItem(models.Model):
    """Something that a course's staff should look at."""

    class Kind(models.TextChoices):
        WELLBEING = "wellbeing", "Wellbeing flag"
        WITHHELD = "withheld", "Withheld reply"
        POLICY = "policy", "Returned to the heuristic"
        HANDOFF = "handoff", "Question from a student"

    course = models.ForeignKey(Course, models.CASCADE, related_name="inbox")
    student = models.ForeignKey(Person, models.CASCADE, null=True, related_name="inbox_items")
    turn_id = models.UUIDField(null=True)
    kind = models.CharField(max_length=16, choices=Kind)
    note = EncryptedTextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    resolved = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "inbox"
        ordering = ["resolved", "-created_at"]
        constraints = [models.UniqueConstraint(fields=["turn_id", "kind"], name="one_inbox_item_per_turn")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} in {self.course}"

    @classmethod
    def raise_for(cls, enrolment: Enrolment, turn_id: UUID, kind: Kind, note: str) -> None:
        details = {"course_id": enrolment.course_id, "student_id": enrolment.person_id, "note": note}
        cls.objects.get_or_create(turn_id=turn_id, kind=kind, defaults=details)
