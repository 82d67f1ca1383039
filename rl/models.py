from dataclasses import astuple
from typing import Any

import numpy as np
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Person, Site
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Intent, Level, Sentiment, choices
from rl.cells import Cell, Source, State, Tally, Version
from rl.changes import Action
from rl.choice import Gate, Mode, Rules
from rl.evidence import Evidence

MOST_NOTE_CHARACTERS = 200


def default_mode() -> str:
    return str(settings.POLICY_MODE)


def _as_evidence(stored: dict[str, Any]) -> Evidence:
    return {strategy: np.array(figures, dtype=float) for strategy, figures in stored.items()}


class Policy(models.Model):
    """How a course's meta-agent may choose. Every course has one. Locking it locks the course's Q-table."""

    course = models.OneToOneField(Course, models.CASCADE, primary_key=True, related_name="policy")
    mode = models.CharField(max_length=16, choices=choices(Mode), default=default_mode)
    trial_cap = models.PositiveSmallIntegerField(  # per cent
        default=round(100 * Rules.trial_cap), validators=[MaxValueValidator(100)]
    )
    frozen = models.BooleanField(default=False)
    shares_evidence = models.BooleanField(default=True)
    pins = models.JSONField(default=dict, blank=True)  # intent: strategy
    bans = models.JSONField(default=list, blank=True)  # "<intent>:<strategy>"
    gate_feedback = models.PositiveSmallIntegerField(default=Gate.feedback, validators=[MinValueValidator(1)])
    gate_margin = models.FloatField(default=Gate.margin, validators=[MinValueValidator(0.01), MaxValueValidator(2)])

    voices = models.JSONField(default=dict, editable=False)  # intent: how many students reacted, up to MANY_VOICES
    # The guard judges a policy by the reactions since a person last changed its mode or its table.
    watched_since = models.DateTimeField(default=timezone.now, editable=False)
    reactions_watched = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name_plural = "policies"
        ordering = ["course__code"]

    def __str__(self) -> str:
        return f"Policy of {self.course}"

    @property
    def rules(self) -> Rules:
        gate, pins = Gate(self.gate_feedback, self.gate_margin), {Intent(key): pin for key, pin in self.pins.items()}
        return Rules(Mode(self.mode), gate, self.trial_cap / 100, pins, self.frozen)

    def allowed(self, intent: Intent) -> list[str]:
        return [name for name in DEFAULT_STRATEGIES[intent] if f"{intent}:{name}" not in self.bans]

    def clean(self) -> None:
        for intent in DEFAULT_STRATEGIES:
            if not self.allowed(intent):
                raise ValidationError(_("Leave at least one way of teaching for each kind of question."))
            if (pin := self.pins.get(intent)) and pin not in self.allowed(intent):
                raise ValidationError(_("A way of teaching cannot be both pinned and banned."))


class QValue(models.Model):
    """One cell of a course's Q-table."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="q_values", db_index=False)
    intent = models.CharField(max_length=16, choices=choices(Intent))
    level = models.CharField(max_length=16, choices=choices(Level))
    sentiment = models.CharField(max_length=16, choices=choices(Sentiment))
    strategy = models.CharField(max_length=32)

    counts = models.JSONField(default=list)  # rows of source, model, prompt version, and the counts of +1, 0 and −1
    positive = models.PositiveIntegerField("+1", default=0)
    neutral = models.PositiveIntegerField("0", default=0)
    negative = models.PositiveIntegerField("−1", default=0)
    q = models.FloatField("Q", default=0)

    class Meta:
        verbose_name = _("Q-value")
        verbose_name_plural = _("Q-table")
        constraints = [
            models.UniqueConstraint(fields=["course", "intent", "level", "sentiment", "strategy"], name="one_q_value")
        ]

    def __str__(self) -> str:
        return f"{self.strategy} for {self.intent}, {self.level}, {self.sentiment}"

    @property
    def tally(self) -> Tally:
        return Tally(self.positive, self.neutral, self.negative)

    def load(self) -> Cell:
        counts = {(Source(row[0]), Version(*row[1:3])): Tally(*row[3:]) for row in self.counts}
        return Cell(State(Intent(self.intent), Level(self.level), Sentiment(self.sentiment)), self.strategy, counts)

    def store(self, cell: Cell) -> None:
        self.counts = [[source, *version, *astuple(tally)] for (source, version), tally in cell.counts.items()]
        total = cell.tally
        self.positive, self.neutral, self.negative, self.q = total.positive, total.neutral, total.negative, total.q
        self.save()


class Reward(models.Model):
    """A student's verdict on one turn."""

    turn_id = models.UUIDField(unique=True)
    course = models.ForeignKey(Course, models.CASCADE, related_name="rewards", db_index=False)
    student = models.ForeignKey(Person, models.CASCADE, related_name="rewards", db_index=False)
    cell = models.ForeignKey(
        QValue, models.SET_NULL, null=True, related_name="rewards", help_text="Empty if it does not count in the table."
    )
    value = models.SmallIntegerField(choices=[(1, "+1"), (0, "0"), (-1, "−1")])
    source = models.PositiveSmallIntegerField(choices=[(source.value, source.name.title()) for source in Source])
    model = models.CharField(max_length=255, blank=True)
    prompt_version = models.CharField(max_length=64, blank=True)
    got_heuristic = models.BooleanField("the turn got the heuristic's strategy", default=False)
    heuristic_probability = models.FloatField("the chance of that", null=True, help_text="Empty if no lots were drawn.")
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["course", "answered_at"], name="rewards_by_course"),
            models.Index(fields=["student", "value", "cell"], name="rewards_by_student"),
        ]

    def __str__(self) -> str:
        return f"{self.get_value_display()} from {self.get_source_display().lower()}"


class SharedEvidence(models.Model):
    """For one intent: what a course lends to its site or, without a course, the sum of all that is lent."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    intent = models.CharField(max_length=16, choices=choices(Intent))
    figures = models.JSONField(default=dict)
    held = models.JSONField(null=True)  # of a frozen course: what the others lent when it was frozen

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "intent"], name="one_loan_per_intent"),
            models.UniqueConstraint(
                fields=["site", "intent"], condition=models.Q(course__isnull=True), name="one_pool_per_intent"
            ),
        ]

    def __str__(self) -> str:
        return f"Evidence on {self.intent} messages in {self.course or self.site}"

    @property
    def evidence(self) -> Evidence:
        return _as_evidence(self.figures)

    @property
    def held_evidence(self) -> Evidence | None:
        return None if self.held is None else _as_evidence(self.held)


class Snapshot(models.Model):
    """A course's Q-table at one time."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="policy_snapshots")
    note = models.CharField(max_length=MOST_NOTE_CHARACTERS, blank=True)
    author = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    reactions = models.PositiveIntegerField()
    cells = models.JSONField()  # each QValue's state, strategy and counts, and the reactions that it counted
    voices = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Snapshot {self.pk}"


class PolicyChange(models.Model):
    """One line of a course's log of changes to its policy."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="policy_changes")
    author = models.CharField(max_length=150, blank=True)  # empty for the tutor's own
    action = models.CharField(max_length=16, choices=choices(Action))
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.action} by {self.author or 'the tutor'}"
