from django.db import models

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
