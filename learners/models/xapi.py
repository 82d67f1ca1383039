from django.core.validators import validate_domain_name
from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment
from knowledge.models import Concept


class XapiCredential(models.Model):
    """Lets one outside system send statements to one course. Only its secret's digest is kept."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="xapi_credentials")
    name = models.CharField(_("name"), max_length=100, help_text=_("Who sends with it, such as “Chemistry VR lab”."))
    mail_domain = models.CharField(
        _("e-mail domain"),
        max_length=253,
        blank=True,
        validators=[validate_domain_name],
        help_text=_("If it names students by e-mail: with uni.example here, ana@uni.example is the user ana."),
    )
    key = models.CharField(_("key"), max_length=32, unique=True, editable=False)
    digest = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    used_at = models.DateTimeField(_("last used"), null=True, editable=False)
    revoked = models.BooleanField(_("revoked"), default=False, editable=False)

    class Meta:
        verbose_name = _("xAPI credential")
        verbose_name_plural = _("xAPI credentials")

    def __str__(self) -> str:
        return self.name


class XapiActivity(models.Model):
    """Something outside that students do, and the concepts that its results bear on."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="xapi_activities", db_index=False)
    iri = models.CharField(_("activity id"), max_length=500, help_text=_("As the statements give it, in `object.id`."))
    name = models.CharField(_("name"), max_length=200, blank=True)
    concepts = models.ManyToManyField(Concept, blank=True, related_name="+", verbose_name=_("concepts"))
    by_teacher = models.BooleanField(_("set by a teacher"), default=False, editable=False)

    class Meta:
        verbose_name = _("xAPI activity")
        verbose_name_plural = _("xAPI activities")
        constraints = [models.UniqueConstraint(fields=["course", "iri"], name="one_activity_per_iri")]

    def __str__(self) -> str:
        return self.name or self.iri


class XapiStatement(models.Model):
    """That a student did something, and when. The statement's own text is not kept."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="xapi_statements", db_index=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    statement_id = models.UUIDField()
    digest = models.CharField(max_length=64, help_text="Tells a repeat from another statement with the same id.")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "statement_id", name="a_statement_counts_once")]
        indexes = [models.Index(fields=["enrolment", "at"], name="recent_statements")]

    def __str__(self) -> str:
        return str(self.statement_id)


class XapiVoiding(models.Model):
    """A statement that was voided. It may not have arrived yet, and does not count when it does."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="xapi_voidings", db_index=False)
    statement_id = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "statement_id", name="one_voiding_per_statement")]

    def __str__(self) -> str:
        return str(self.statement_id)
