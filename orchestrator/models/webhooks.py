import uuid

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import HttpUrl

from courses.models import Site
from courses.models.site import new_webhook_secret
from orchestrator.models.outbox import OutboxItem
from storage.fields import EncryptedTextField


def validate_address(address: str) -> None:
    """Django's own validator refuses a container's name, such as http://n8n:5678."""
    try:
        is_valid = str(HttpUrl(address)).startswith(f"{address.partition('://')[0].lower()}://")
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ValidationError(_("Write a full address that starts with https:// or http://."))


class Event(models.TextChoices):
    HANDOFF = "handoff.created", _("A student asks their teacher")
    WELLBEING = "alert.wellbeing", _("A wellbeing flag is raised")
    RISK = "alert.risk", _("A student is found to be at risk")
    TEST = "webhook.test", _("Test")


class Webhook(models.Model):
    """An address that is told of a site's events."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="webhooks", verbose_name=_("site"))
    name = models.CharField(_("name"), max_length=100)
    address = EncryptedTextField(_("address"), validators=[validate_address])  # its path is often a secret
    events = models.JSONField(_("events"), default=list)
    active = models.BooleanField(_("switched on"), default=True)
    secret = EncryptedTextField(default=new_webhook_secret, editable=False)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        return self.name


class WebhookDelivery(models.Model):
    """One event for one address. Every attempt has the same id and body."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    outbox = models.OneToOneField(OutboxItem, models.CASCADE, related_name="delivery")
    event = models.CharField(max_length=32, choices=Event)
    body = models.TextField()

    def __str__(self) -> str:
        return f"{self.event} for {self.webhook}"
