import base64
import secrets
import zoneinfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from storage.fields import EncryptedTextField


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def validate_time_zone(name: str) -> None:
    if name not in zoneinfo.available_timezones():
        raise ValidationError(f"{name} is not a time zone. Use a name such as Europe/Madrid.")


class Site(models.Model):
    """An institution. Courses, people and credentials belong to exactly one."""

    class Consent(models.TextChoices):
        INSTITUTION = "institution", "On the institution's authority"
        STUDENT = "student", "Only after each student agrees"

    DEFAULT_SLUG = "default"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=200, help_text="Students see it in the chat.")
    colour = models.CharField(
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write # and six hexadecimal digits, such as #7a1f3d.")],
        help_text="Such as #7a1f3d. Any colour will do: the chat darkens or lightens it wherever text needs that.",
    )
    time_zone = models.CharField(
        max_length=64,
        default="UTC",
        validators=[validate_time_zone],
        help_text="Daily quotas start again at midnight here.",
    )
    currency = models.CharField(
        _("currency"),
        max_length=3,
        default="USD",
        validators=[RegexValidator(r"\A[A-Z]{3}\Z", _("Write three capital letters, such as EUR."))],
        help_text=_("The one that the model prices are in, such as EUR. Changing it converts nothing."),
    )
    monthly_cap = models.DecimalField(
        _("monthly spending cap"),
        max_digits=10,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_(
            "For all courses together. The console warns at four fifths of it. Once it is reached, the tutor quotes "
            "the material without a model until the month ends. Leave it empty for no cap."
        ),
    )
    messages_per_day = models.PositiveIntegerField(
        _("messages a day for each student"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Over all their courses. Leave it empty to use ELA_MESSAGES_PER_DAY."),
    )
    messages_per_minute = models.PositiveIntegerField(
        _("messages a minute for each student"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Over all their courses. Leave it empty to use ELA_MESSAGES_PER_MINUTE."),
    )
    support_contacts = models.TextField(
        blank=True, help_text="Shown to a student who may be in danger: names, phone numbers and opening hours."
    )
    webhook_secret = EncryptedTextField(default=new_webhook_secret, editable=False)

    moodle_url = models.URLField("Moodle's address", blank=True)
    records_token = EncryptedTextField(blank=True)
    content_token = EncryptedTextField(blank=True)
    has_plugin = models.BooleanField(default=False, editable=False)  # as last seen by a sync or a signed call
    consent_rule = models.CharField(
        "student records are used", max_length=16, choices=Consent, default=Consent.INSTITUTION
    )

    def __str__(self) -> str:
        return self.name

    @property
    def quota_a_day(self) -> int:
        return self.messages_per_day or settings.MESSAGES_PER_DAY

    @property
    def quota_a_minute(self) -> int:
        return self.messages_per_minute or settings.MESSAGES_PER_MINUTE

    def note_plugin(self) -> None:
        """Something signed by the plugin has arrived."""
        Site.objects.filter(pk=self.pk, has_plugin=False).update(has_plugin=True)

    @classmethod
    def default(cls) -> "Site":
        return cls.objects.get_or_create(slug=cls.DEFAULT_SLUG, defaults={"name": "ELA Tutor"})[0]


class Logo(models.Model):
    """Apart from its site, whose row is read with every request."""

    site = models.OneToOneField(Site, models.CASCADE, primary_key=True)
    webp = models.BinaryField()
    digest = models.CharField(max_length=16)  # in its address, so that a browser may keep it for good

    def __str__(self) -> str:
        return f"Logo of {self.site}"
