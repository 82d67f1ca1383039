from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course
from courses.models.people import Enrolment


class StaffRead(models.Model):
    """Someone on the staff opened a student's words."""

    class What(models.TextChoices):
        CONVERSATION = "conversation", _("A conversation")
        HANDOFF = "handoff", _("A conversation that was handed over")
        FILE = "file", _("An attached file")
        FLAG = "flag", _("A flagged message")
        RUN = "run", _("A run’s input and output")
        EXCERPTS = "excerpts", _("Questions or comments, without names")

    course = models.ForeignKey(Course, models.CASCADE, related_name="staff_reads")
    reader = models.CharField(_("reader"), max_length=150)  # a name, so that the log outlasts their account
    student = models.ForeignKey(Enrolment, models.CASCADE, null=True, related_name="+")  # null: many students
    conversation_id = models.UUIDField(null=True)
    what = models.CharField(_("what"), max_length=16, choices=What)
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("logged read")
        verbose_name_plural = _("read log")

    def __str__(self) -> str:
        return f"{self.reader}: {self.get_what_display()}"
