from decimal import Decimal

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course
from courses.models.people import Person


class ModelPrice(models.Model):
    """What a provider charges. Nothing is converted: a site's currency only names the one that these are in."""

    model = models.CharField(
        _("model"), max_length=255, unique=True, help_text=_("Its exact name, as in ELA_CHAT_MODEL.")
    )
    per_million_input = models.DecimalField(
        _("price of a million input tokens"), max_digits=8, decimal_places=4, validators=[MinValueValidator(0)]
    )
    per_million_output = models.DecimalField(
        _("price of a million output tokens"), max_digits=8, decimal_places=4, validators=[MinValueValidator(0)]
    )

    class Meta:
        ordering = ["model"]
        verbose_name = _("model price")
        verbose_name_plural = _("model prices")

    def __str__(self) -> str:
        return self.model

    def of(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (input_tokens * self.per_million_input + output_tokens * self.per_million_output) / 1_000_000


class Charge(models.Model):
    """What a delivered or stopped turn used, or one model call of a job. A failed turn has none."""

    turn_id = models.UUIDField(null=True, unique=True)
    course = models.ForeignKey(Course, models.CASCADE, related_name="charges", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="charges")  # null: a job
    model_calls = models.PositiveSmallIntegerField()
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    cost = models.DecimalField(max_digits=14, decimal_places=8, default=Decimal(0))  # at the prices of the time
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["course", "created_at", "cost"], name="charges_for_spending")]

    def __str__(self) -> str:
        return f"Charge for turn {self.turn_id}" if self.turn_id else "Charge for a job"
