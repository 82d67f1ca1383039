from django.db import models
from django.utils import timezone

from courses.models.course import Course
from storage.fields import EncryptedTextField


class Erasure(models.Model):
    """All that stays of an erased enrolment: whom a sync must not ask Moodle about again."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="erasures")
    moodle_id = EncryptedTextField()
    listed_at = models.DateTimeField(default=timezone.now)  # it expires once Moodle has long stopped listing them

    def __str__(self) -> str:
        return f"An erasure in {self.course}"

    @classmethod
    def moodle_ids_in(cls, course: Course) -> set[int]:
        return {int(erasure.moodle_id) for erasure in cls.objects.filter(course=course)}
