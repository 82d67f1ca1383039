from django.db import models
from django.utils import timezone

from courses.models.course import Course
from courses.models.people import Person


class Charge(models.Model):
    """What one answered turn used. A failed turn has none."""

    turn_id = models.UUIDField(unique=True)
    course = models.ForeignKey(Course, models.CASCADE, related_name="charges")
    person = models.ForeignKey(Person, models.CASCADE, related_name="charges")
    model_calls = models.PositiveSmallIntegerField()
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Charge for turn {self.turn_id}"
