from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment
from knowledge.models import Concept
from storage.fields import EncryptedTextField


class QuizQuestion(models.Model):
    """A Moodle question that a student has a result for. Write its concepts through `learners.quiz_results`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="quiz_questions")
    moodle_id = models.PositiveBigIntegerField(null=True)  # of its bank entry, which only the plugin tells
    fingerprint = models.CharField(max_length=64)  # what it is known by otherwise
    quiz = models.CharField(_("quiz"), max_length=255)  # the name of the first that it was seen in
    stem = EncryptedTextField(_("question"), blank=True)
    concepts = models.ManyToManyField(Concept, blank=True, related_name="+", verbose_name=_("concepts"))
    corrected = models.BooleanField(_("set by a teacher"), default=False)
    mapped_with = models.TextField(blank=True)  # the graph's revision and the embedder

    class Meta:
        verbose_name = _("quiz question")
        verbose_name_plural = _("quiz questions")
        constraints = [models.UniqueConstraint(fields=["course", "moodle_id"], name="one_quiz_question_per_entry")]

    def __str__(self) -> str:
        return _("A question of %(quiz)s") % {"quiz": self.quiz}

    @property
    def evidence_key(self) -> str:
        return f"quiz:{self.pk}"


class QuizReading(models.Model):
    """What was last read of one student's attempts at one quiz, so that only a change is read again."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="quiz_readings")
    module_id = models.PositiveBigIntegerField()
    stamp = models.CharField(max_length=64)  # of the attempts, and of what the student may see of them
    grade_stamp = models.CharField(max_length=64, blank=True)  # of the gradebook's dates, which cost less to ask for
    read_at = models.DateTimeField()
    items = models.JSONField(default=dict)  # the item of each piece of evidence, by its key

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "module_id"], name="one_reading_per_quiz")]

    def __str__(self) -> str:
        return f"Quiz {self.module_id} of {self.enrolment}"
