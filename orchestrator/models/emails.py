from django.db import models
from django.utils import timezone

from courses.models import Enrolment, Person
from orchestrator.models.outbox import OutboxItem
from storage.fields import EncryptedTextField


class EmailChoice(models.Model):
    """What a member of staff chose, for all their courses. Apart from `Person.email`, which a sync overwrites."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="email_choice")
    address = EncryptedTextField(blank=True)  # empty: Moodle's
    wants_digest = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"E-mail choices of {self.person}"


class StaffEmail(models.Model):
    """Its text is written when it is sent, from what is waiting then."""

    class Kind(models.TextChoices):
        WELLBEING = "wellbeing"
        HANDOFF = "handoff"
        DIGEST = "digest"
        SPENDING = "spending"

    post = models.ForeignKey(Enrolment, models.CASCADE, related_name="emails")
    kind = models.CharField(max_length=16, choices=Kind)
    week = models.DateField(null=True)  # a digest's Monday
    send_at = models.DateTimeField(default=timezone.now)
    outbox = models.OneToOneField(OutboxItem, models.CASCADE, null=True, related_name="email")  # null: a quiet week

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "week"], name="one_digest_a_week")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.post}"
