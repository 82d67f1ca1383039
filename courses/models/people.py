from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models.course import Course, Group
from courses.models.site import Site
from storage.fields import EncryptedNameField, EncryptedTextField, NameDigest


class Person(models.Model):
    """The owner of personal rows: deleting a person deletes them all."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="people")
    username = EncryptedNameField(max_length=100)  # often a name or an e-mail address
    moodle_id = models.PositiveBigIntegerField(null=True, editable=False)
    full_name = EncryptedTextField(blank=True)  # as Moodle gives it
    email = EncryptedTextField(blank=True)  # of staff only
    time_zone = models.CharField(max_length=64, blank=True)  # empty: the site's
    records_consent = models.BooleanField(null=True, editable=False)  # null: not answered
    records_consent_at = models.DateTimeField(null=True, editable=False)
    notice_version = models.CharField(max_length=64, blank=True, editable=False)  # the one they acknowledged
    notice_read_at = models.DateTimeField(null=True, editable=False)
    attempts_known_at = models.DateTimeField(null=True, editable=False)  # how recent their attempt locks are
    left_at = models.DateTimeField(null=True, editable=False)  # since when they have had no enrolment
    console_user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, editable=False, related_name="person"
    )

    class Meta:
        verbose_name_plural = "people"
        constraints = [
            models.UniqueConstraint("site", NameDigest("username"), name="one_person_per_username"),
            models.UniqueConstraint(fields=["site", "moodle_id"], name="one_person_per_moodle_id"),
        ]

    def __str__(self) -> str:
        return self.username

    @property
    def display_name(self) -> str:
        return self.full_name or self.username


class Enrolment(models.Model):
    class Role(models.TextChoices):
        STUDENT = "student"
        ASSISTANT = "assistant"  # Moodle's non-editing teacher
        TEACHER = "teacher"
        PREVIEW = "preview"  # a teacher's stand-in student, who counts nowhere

    person = models.ForeignKey(Person, models.CASCADE, related_name="enrolments")
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=16, choices=Role, default=Role.STUDENT)
    active = models.BooleanField(default=True)
    seen_at = models.DateTimeField(default=timezone.now, editable=False)  # last known to be here, to a day
    erased_at = models.DateTimeField(null=True, editable=False)  # it took the place of one that they erased
    previewer = models.ForeignKey(Person, models.CASCADE, null=True, editable=False, related_name="previews")
    groups = models.ManyToManyField(Group, blank=True, editable=False, related_name="members")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "course"], name="one_enrolment_per_course")]

    def __str__(self) -> str:
        return f"{self.person} in {self.course}"

    @property
    def time_zone(self) -> ZoneInfo:
        """The person's own, unless it is one that only Moodle knows, such as `99`."""
        try:
            return ZoneInfo(self.person.time_zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(self.course.site.time_zone)


class AccessToken(models.Model):
    """A bearer token for one person in one course. Only its digest is kept."""

    LONGEST_NAME = 60

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    assistant = EncryptedTextField(blank=True, editable=False)  # if named, it opens only /mcp
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Token of {self.enrolment}"
