from django.db import models

from courses.models import Enrolment
from storage.fields import EncryptedTextField


class KeptFacts(models.Model):
    """What Moodle last said about one part of a student's records, for when it does not answer."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="kept_facts", db_index=False)
    part = models.CharField(max_length=16)
    facts = EncryptedTextField()  # JSON

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "part"], name="one_row_per_part_of_records")]

    def __str__(self) -> str:
        return f"The {self.part} of {self.enrolment}"
