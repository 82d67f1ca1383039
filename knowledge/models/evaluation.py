from django.db import models

from courses.models import Course
from knowledge.models.material import Document


class PassageQuestions(models.Model):
    """The evaluation's questions on one passage. They go by its text, and so outlive indexing it again."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passage_questions")
    digest = models.CharField(max_length=64, help_text="Of the passage's text.")
    writer = models.CharField(max_length=255, blank=True, help_text="The chat model that wrote them, unless code did.")
    questions = models.JSONField(help_text="A list of {text, answer}.")

    class Meta:
        verbose_name_plural = "passage questions"
        constraints = [models.UniqueConstraint("document", "digest", name="one_set_of_questions_per_text")]

    def __str__(self) -> str:
        return f"Questions on {self.document}"


class QualityCheck(models.Model):
    """The reports of one evaluation that a teacher asked for."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="quality_checks")
    created_at = models.DateTimeField(auto_now_add=True)
    retrieval = models.JSONField()
    answers = models.JSONField(null=True, help_text="Empty if the chat model failed.")

    def __str__(self) -> str:
        return f"{self.course}, {self.created_at:%Y-%m-%d}"
