from django.db import models
from django.utils import timezone

from courses.models import Course
from knowledge.models import Document


class Correction(models.Model):
    """A teacher's answer that has become course material. Nothing leads from it to the student who asked."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="corrections")
    document = models.OneToOneField(Document, models.CASCADE, related_name="correction")
    question = models.TextField()
    answer = models.TextField()
    changed_on = models.DateField(default=timezone.localdate)  # a time would tell which hand-off it came from

    class Meta:
        ordering = ["-changed_on", "-pk"]

    def __str__(self) -> str:
        return self.question
