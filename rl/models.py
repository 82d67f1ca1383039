from django.db import models
from django.utils import timezone

from courses.models import Course, Person
from domain.vocabulary import Intent, Level, Sentiment, choices
from rl.policy import Tally


class QValue(models.Model):
    """One cell of a course's Q-table."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="q_values")
    intent = models.CharField(max_length=16, choices=choices(Intent))
    level = models.CharField(max_length=16, choices=choices(Level))
    sentiment = models.CharField(max_length=16, choices=choices(Sentiment))
    strategy = models.CharField(max_length=32)

    positive = models.PositiveIntegerField("+1", default=0)
    neutral = models.PositiveIntegerField("0", default=0)
    negative = models.PositiveIntegerField("−1", default=0)
    q = models.FloatField("Q", default=0)

    class Meta:
        verbose_name = "Q-value"
        verbose_name_plural = "Q-table"
        constraints = [
            models.UniqueConstraint(fields=["course", "intent", "level", "sentiment", "strategy"], name="one_q_value")
        ]

    def __str__(self) -> str:
        return f"{self.strategy} for {self.intent}, {self.level}, {self.sentiment}"

    @property
    def tally(self) -> Tally:
        return Tally(self.positive, self.neutral, self.negative)


class Reward(models.Model):
    """A student's verdict on one turn."""

    class Source(models.IntegerChoices):
        """A higher source replaces a lower one."""

        KEYWORDS = 10
        THUMBS = 20
        PRACTICE = 30  # the next unaided answer on the concept

    turn_id = models.UUIDField(unique=True)
    student = models.ForeignKey(Person, models.CASCADE, related_name="rewards")
    cell = models.ForeignKey(
        QValue, models.SET_NULL, null=True, related_name="rewards", help_text="Empty if the turn teaches nothing."
    )
    value = models.SmallIntegerField(choices=[(1, "+1"), (0, "0"), (-1, "−1")])
    source = models.PositiveSmallIntegerField(choices=Source)
    model = models.CharField(max_length=255, blank=True)
    prompt_version = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_value_display()} from {self.get_source_display().lower()}"
