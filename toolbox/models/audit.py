from django.db import models
from django.utils.translation import gettext_lazy as _


class AuditEntry(models.Model):
    """One access to learner data, or one change of consent.

    It holds plain numbers instead of keys, so that erasing a student leaves the chain whole and the number meaningless.
    """

    class Action(models.TextChoices):
        READ = "read", _("Read")
        REFUSED = "refused", _("Refused")
        CONSENTED = "consented", _("Consent given")
        WITHDREW = "withdrew", _("Consent withdrawn")

    class Channel(models.TextChoices):
        CHAT = "chat", _("Chat")
        MCP = "mcp", _("Another assistant")

    number = models.PositiveBigIntegerField(primary_key=True)
    at = models.DateTimeField()
    course_number = models.PositiveBigIntegerField()
    enrolment_number = models.PositiveBigIntegerField(db_index=True)
    tool = models.CharField(max_length=255)
    action = models.CharField(max_length=16, choices=Action)
    channel = models.CharField(max_length=8, choices=Channel)
    digest = models.CharField(max_length=64)  # of the above and of the entry before

    class Meta:
        verbose_name = _("access to learner data")
        verbose_name_plural = _("accesses to learner data")

    def __str__(self) -> str:
        return f"Access {self.number}"


class AuditHead(models.Model):
    """The one row that writers queue on. It also shows when entries are missing from either end."""

    last_number = models.PositiveBigIntegerField(default=0)
    last_digest = models.CharField(max_length=64, blank=True)
    pruned_number = models.PositiveBigIntegerField(default=0)
    pruned_digest = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"{self.last_number}:{self.last_digest}"
