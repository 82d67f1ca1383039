import json

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courses.models import Enrolment, Site
from storage.fields import EncryptedTextField


def _percent(risk: float | None) -> str:
    """No estimate is a certainty."""
    return "-" if risk is None else f"{min(max(risk, 0.01), 0.99):.0%}"


class Explained(models.Model):
    reasons = EncryptedTextField()  # in English, one a line, the weightiest first
    translations = EncryptedTextField(blank=True)  # JSON: the same lines, by language

    class Meta:
        abstract = True

    @property
    def worded_reasons(self) -> list[str]:
        """In the reader's language."""
        return json.loads(self.translations or "{}").get(get_language()) or self.reasons.splitlines()


class RiskEstimate(Explained):
    """One week's chance that a student fails or leaves. For staff only: it never reaches a student or a prompt."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="risk_estimates", db_index=False)
    week = models.DateField(_("week of"))  # its Monday
    risk = models.FloatField(null=True)  # null: too little evidence
    by_own_model = models.BooleanField("by the site's own model", default=False)

    class Meta:
        verbose_name = _("weekly risk")
        verbose_name_plural = _("weekly estimates of risk")
        constraints = [models.UniqueConstraint(fields=["enrolment", "week"], name="one_estimate_a_week")]

    def __str__(self) -> str:
        return f"{self.enrolment.person.display_name}, {self.week}"

    @property
    def percent(self) -> str:
        return _percent(self.risk)


class AlertQuerySet(models.QuerySet["RiskAlert"]):
    def open(self) -> "AlertQuerySet":
        return self.filter(state=RiskAlert.State.OPEN)

    def awake(self) -> "AlertQuerySet":
        return self.open().exclude(snoozed_until__gt=timezone.localdate())

    def ranked(self) -> "AlertQuerySet":
        return self.order_by("-risk", "pk")


class RiskAlert(Explained):
    """A student whom a teacher may want to reach. Change it through `learners.risk.alerts`."""

    class State(models.TextChoices):
        OPEN = "open", _("Open alert")
        RECOVERED = "recovered", _("Closed: the risk fell")
        ENDED = "ended", _("Closed: no longer scored")
        DISMISSED = "dismissed", _("Dismissed")

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="risk_alerts")
    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    risk = models.FloatField()  # risk and reasons: the latest while it was open
    raised_at = models.DateTimeField(default=timezone.now)
    snoozed_until = models.DateField(null=True)
    mutes_below = models.FloatField(null=True)  # a dismissed alert holds back a new one up to this risk
    has_path = models.BooleanField("a path was prepared", default=False)

    objects = AlertQuerySet.as_manager()

    class Meta:
        verbose_name = _("student at risk")
        verbose_name_plural = _("students at risk")
        constraints = [
            models.UniqueConstraint(fields=["enrolment"], condition=models.Q(state="open"), name="one_open_alert")
        ]

    def __str__(self) -> str:
        return str(self.enrolment)

    @property
    def percent(self) -> str:
        return _percent(self.risk)

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_snoozed(self) -> bool:
        return self.is_open and self.snoozed_until is not None and self.snoozed_until > timezone.localdate()


class AlertAction(models.Model):
    """What a teacher did about an alert."""

    class Kind(models.TextChoices):
        MESSAGE = "message", _("Opened a Moodle message")
        CONTACT = "contact", _("Made contact")
        SNOOZE = "snooze", _("Snoozed")
        DISMISS = "dismiss", _("Dismissed")
        RESTORE = "restore", _("Put back on the list")

    alert = models.ForeignKey(RiskAlert, models.CASCADE, related_name="actions")
    kind = models.CharField(max_length=16, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()


class RiskFit(models.Model):
    """The last attempt to fit the model to a site's finished courses."""

    site = models.OneToOneField(Site, models.CASCADE, related_name="risk_fit")
    coefficients = models.JSONField(default=dict)  # empty: the default model serves
    verdict = models.TextField()
    tried_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"The risk model of {self.site}"
