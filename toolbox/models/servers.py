from urllib.parse import urlsplit

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment, Site
from domain.authority import Authority
from knowledge.models.material import AUTHORITIES
from storage.fields import EncryptedTextField
from toolbox.trust import Trust

MOST_SECONDS = 30

TRUST_LEVELS = {
    Trust.PUBLIC.value: _("A: public content"),
    Trust.COMPUTATION.value: _("B: computation"),
    Trust.LEARNER.value: _("C: learner data"),
}
_OUTSIDE_AUTHORITIES = {each.value: AUTHORITIES[each] for each in (Authority.TEXTBOOK, Authority.OPEN, Authority.WEB)}


class ToolServer(models.Model):
    """An MCP server that a site's teachers may switch on. One without an address is a configured command."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="tool_servers", verbose_name=_("site"))
    name = models.CharField(_("name"), max_length=100)  # students see it in citations
    address = EncryptedTextField(_("address"), blank=True)
    token = EncryptedTextField(_("bearer token"), blank=True)
    trust = models.CharField(_("level of trust"), max_length=1, choices=TRUST_LEVELS, default=Trust.PUBLIC)
    authority = models.CharField(_("authority"), max_length=16, choices=_OUTSIDE_AUTHORITIES, default=Authority.WEB)
    cache_minutes = models.PositiveIntegerField(_("minutes to keep a public result"), default=60)
    timeout_seconds = models.FloatField(
        _("seconds to wait"), default=5, validators=[MinValueValidator(0.5), MaxValueValidator(MOST_SECONDS)]
    )
    identity_argument = models.CharField(_("argument that names the student"), max_length=64, default="student")
    active = models.BooleanField(_("switched on"), default=True)
    courses = models.ManyToManyField(Course, related_name="tool_servers", blank=True)
    checked_at = models.DateTimeField(null=True, editable=False)
    problem = models.CharField(max_length=32, blank=True, editable=False)  # a `Failure`, from the last discovery

    class Meta:
        verbose_name = _("tool server")
        verbose_name_plural = _("tool servers")
        constraints = [models.UniqueConstraint(fields=["site", "name"], name="one_tool_server_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_command(self) -> bool:
        return not self.address

    @property
    def host(self) -> str:
        """All of its address that may be shown, since the rest may hold a secret."""
        return urlsplit(self.address).hostname or ""


class Tool(models.Model):
    """As its server last described it. All of its text is the server's, and so untrusted until approved."""

    server = models.ForeignKey(ToolServer, models.CASCADE, related_name="tools")
    name = models.CharField(max_length=128)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    schema = models.JSONField()
    guide = models.TextField()
    digest = models.CharField(max_length=64)  # of all that the server says of it
    approved_digest = models.CharField(max_length=64, blank=True)
    vectors = models.BinaryField(default=b"")
    embedder_name = models.CharField(max_length=255, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "name"], name="one_tool_a_name")]

    def __str__(self) -> str:
        return self.title

    @property
    def is_approved(self) -> bool:
        return self.digest == self.approved_digest


class ToolConsent(models.Model):
    """A student's agreement that one outside server be asked about them."""

    server = models.ForeignKey(ToolServer, models.CASCADE, related_name="consents")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="tool_consents")
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "server"], name="one_consent_a_server")]

    def __str__(self) -> str:
        return f"Consent to {self.server}"
