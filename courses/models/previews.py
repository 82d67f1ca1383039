from django.conf import settings
from django.db import models

from courses.models.people import Enrolment
from domain.vocabulary import Level, choices


class Preview(models.Model):
    """A console user's chat as a student. They have at most one in each course."""

    stand_in = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True, related_name="preview")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    level = models.CharField(max_length=16, choices=choices(Level))

    def __str__(self) -> str:
        return f"Preview at the {self.level} level"
