import uuid
from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone

from courses.models import Enrolment
from domain.exercises import Exercise
from knowledge.models import Concept
from storage.fields import EncryptedTextField

OPEN_FOR = timedelta(hours=24)


def _expiry() -> datetime:
    return timezone.now() + OPEN_FOR


class PosedExercise(models.Model):
    """A question as one student got it, and what became of it. Write it through `learners.practice`."""

    class State(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        EXPIRED = "expired"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="exercises", db_index=False)
    posed_by = models.UUIDField(unique=True, help_text="The turn.")
    item = models.CharField(max_length=255, help_text="The item's evidence key.")
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, blank=True, related_name="+")
    concept_is_secret = models.BooleanField(default=False, help_text="Its name would give the answer away.")
    scope = models.JSONField(default=dict, help_text="What the student is practising.")
    question = EncryptedTextField()  # JSON, with the key
    aided = models.BooleanField(default=False)
    posed_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(default=_expiry)

    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    closed_by = models.UUIDField(null=True, help_text="The turn.")
    closed_at = models.DateTimeField(null=True)
    response = EncryptedTextField(blank=True)  # JSON; empty if the student gave up
    correct = models.BooleanField(default=False)
    mastery_before = models.FloatField(null=True)
    mastery_after = models.FloatField(null=True)

    class Meta:
        indexes = [models.Index(fields=["enrolment", "posed_at"], name="exercises_of_a_student")]

    def __str__(self) -> str:
        return f"Exercise {str(self.id)[:8]}"

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.model_validate_json(self.question)

    @property
    def current_state(self) -> str:
        return self.State.EXPIRED if self.state == self.State.OPEN and self.expires_at <= timezone.now() else self.state

    @property
    def is_open(self) -> bool:
        return self.current_state == self.State.OPEN
