from django.db import models

from courses.models import Site
from storage.fields import EncryptedTextField


class LtiRegistration(models.Model):
    """The tutor as an external tool of one site's Moodle."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="lti_registrations")
    issuer = models.URLField("Moodle's address")
    client_id = models.CharField(max_length=255)
    deployment_id = models.CharField(max_length=255)
    authorization_url = models.URLField()
    key_set_url = models.URLField()
    tutor_url = models.URLField("the tutor's address")
    public_key = models.TextField(editable=False)
    private_key = EncryptedTextField(editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "LTI registration"
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_registration_per_client_id")]

    def __str__(self) -> str:
        return f"{self.client_id} at {self.issuer}"


class LtiInvitation(models.Model):
    """An operator's leave for one Moodle to register once. Only the digest of the link's secret is kept."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="lti_invitations")
    digest = models.CharField(max_length=64, unique=True)
    platform_url = models.URLField()
    tutor_url = models.URLField()
    expires_at = models.DateTimeField()
    used = models.BooleanField(default=False)

    class Meta:
        verbose_name = "LTI registration link"

    def __str__(self) -> str:
        return f"Link for {self.platform_url}"


class WorkerProvider(models.Model):
    """Where a separate worker sends students' text, as it last reported. The web process cannot see its settings."""

    use = models.CharField(max_length=16)
    host = models.CharField(max_length=255, blank=True)
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["use", "host"], name="one_row_per_provider")]

    def __str__(self) -> str:
        return f"{self.use}: {self.host}"
