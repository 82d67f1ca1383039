from django.db import models
from django.utils import timezone

from courses.models import Course, Enrolment
from knowledge.models import Concept


class Source(models.TextChoices):
    PRACTICE = "practice", "Practice"
    QUIZ = "quiz", "Moodle quiz"
    XAPI = "xapi", "Outside activity"


class Evidence(models.Model):
    """One marked answer. Write through `learners.mastery`, which keeps mastery equal to a replay of these rows."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="evidence", db_index=False)
    source = models.CharField(max_length=8, choices=Source)
    key = models.TextField(help_text="Names the answer within its source, so that it counts once.")
    item = models.TextField(db_index=True, help_text="Names the question, whoever answers it.")
    concept_ids = models.JSONField(default=list)
    score = models.FloatField()
    aided = models.BooleanField(default=False)
    at = models.DateTimeField()
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "evidence"
        constraints = [models.UniqueConstraint("enrolment", "source", "key", name="evidence_counts_once")]
        indexes = [models.Index(fields=["enrolment", "changed_at"], name="new_evidence")]

    def __str__(self) -> str:
        return f"{self.source} {self.key}"


class Mastery(models.Model):
    """Where a student's evidence on one concept leads."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="masteries", db_index=False)
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="masteries")
    probability = models.FloatField()
    answers = models.PositiveIntegerField(default=0)
    weight = models.FloatField(default=0, help_text="The answers, with an aided one counting for less.")
    failures_in_a_row = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "mastery"
        constraints = [models.UniqueConstraint("enrolment", "concept", name="one_mastery_per_concept")]

    def __str__(self) -> str:
        return f"{self.concept_id}: {self.probability:.2f}"


class TracingFit(models.Model):
    """A course's fitted model. Without one, the defaults serve."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="tracing_fit")
    parameters = models.JSONField(default=dict, help_text="Prior, learn, slip and guess, by concept id.")
    predictor = models.JSONField(default=dict)
    read_at = models.DateTimeField(null=True, help_text="When it read the evidence; empty once some is withdrawn.")

    def __str__(self) -> str:
        return f"Tracing in {self.course}"
