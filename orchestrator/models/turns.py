import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Enrolment
from domain.scaffolding import HelpLevel, Scaffold
from domain.vocabulary import Basis, Intent, Level, Sentiment, choices
from knowledge.models import Concept
from orchestrator.models.conversations import Conversation
from storage.fields import EncryptedTextField
from storage.leases import LeasedWork


class Outcome(models.TextChoices):
    """What kind of reply a turn got."""

    TAUGHT = "taught", _("Taught by the chosen strategy")
    PARTIAL = "partial", _("Taught by one agent of a pair")
    QUOTED = "quoted", _("Answered without a chat model")
    NOT_COVERED = "not_covered", _("Not covered by the material")
    OUTSIDE = "outside", _("Answered from general knowledge, with a label")
    RULE = "rule", _("Answered by rule")
    SUPPORT = "support", _("Given the support contacts")
    WITHHELD = "withheld", _("Withheld by the review")
    FILTERED = "filtered", _("Refused by the provider's filter")
    FAILED = "failed", _("Failed")
    STOPPED = "stopped", _("Stopped by the student after some of it was shown")


EXPLAINS = (Outcome.TAUGHT, Outcome.PARTIAL, Outcome.QUOTED)


class Stage(models.TextChoices):
    """What the tutor is busy with."""

    READING = "reading"  # an attachment
    SEARCHING = "searching"
    MOODLE = "moodle"
    TOOLS = "tools"
    WRITING = "writing"
    REVIEWING = "reviewing"


class Complaint(models.TextChoices):
    """Why a student gave a thumbs-down."""

    WRONG = "wrong", _("Seems wrong")
    UNCLEAR = "unclear", _("Hard to follow")
    OFF_TOPIC = "off_topic", _("Not what was asked")
    TOO_LONG = "too_long", _("Too long")
    REPEATED = "repeated", _("Repeats itself")


class Turn(LeasedWork):
    """One message with its reply."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="turns", db_index=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    idempotency_key = models.CharField(max_length=64, blank=True)  # keyed digests, as both may be personal
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    holds_budget = models.BooleanField(default=False)  # under a spending cap, and only while it runs
    last_event = models.PositiveIntegerField(default=0)
    stage = models.CharField(max_length=16, blank=True, choices=Stage)  # the last that took more than a moment

    message = EncryptedTextField()
    page = EncryptedTextField(blank=True)  # JSON
    topic = EncryptedTextField(blank=True)
    query = EncryptedTextField(blank=True)  # what was searched for, where that was not the message itself
    reply = EncryptedTextField(blank=True)
    citations = EncryptedTextField(blank=True)  # JSON
    controls = EncryptedTextField(blank=True)  # JSON: domain.practice.Controls
    practice = EncryptedTextField(blank=True)  # JSON: domain.practice.Practice
    exercise = models.ForeignKey("learners.PosedExercise", models.SET_NULL, null=True, blank=True, related_name="+")
    path = models.ForeignKey("learners.LearningPath", models.SET_NULL, null=True, blank=True, related_name="+")

    wellbeing = models.BooleanField("signs of self-harm", default=False)
    language = models.CharField(max_length=8, blank=True)
    follow_up = models.BooleanField(default=False)
    intent = models.CharField(max_length=16, blank=True, choices=choices(Intent))
    level = models.CharField(max_length=16, blank=True, choices=choices(Level))
    sentiment = models.CharField(max_length=16, blank=True, choices=choices(Sentiment))
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, blank=True, related_name="+")
    mastery = models.FloatField(null=True, help_text="Of that concept at the time, if there was enough evidence.")
    bloom = models.PositiveSmallIntegerField("Bloom level", null=True)
    scaffold = models.CharField(max_length=16, blank=True, choices=choices(Scaffold))
    graded_work = models.ForeignKey("learners.GradedWork", models.SET_NULL, null=True, blank=True, related_name="+")
    help_level = models.CharField("help on graded work", max_length=8, blank=True, choices=choices(HelpLevel))
    style = models.JSONField("preferences applied", default=dict)
    urgency = models.FloatField(null=True)
    strategy = models.CharField(max_length=32, blank=True)
    basis = models.CharField(max_length=16, blank=True, choices=choices(Basis))
    reason = models.CharField(max_length=255, blank=True)
    probability = models.FloatField("probability of the choice", null=True)
    heuristic_strategy = models.CharField(max_length=32, blank=True)  # these two only where lots were drawn
    heuristic_probability = models.FloatField(null=True)
    outcome = models.CharField(max_length=16, blank=True, choices=Outcome)
    model = models.CharField(max_length=255, blank=True)
    prompt_version = models.CharField(max_length=64, blank=True)
    complaint = models.CharField(max_length=16, blank=True, choices=Complaint)
    comment = EncryptedTextField(blank=True)  # the student's, with their thumbs
    corrected = models.BooleanField(default=False)  # a teacher has answered it for the class; not by which correction

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_turn_per_number"),
            models.UniqueConstraint(
                fields=["enrolment", "idempotency_key"],
                condition=~models.Q(idempotency_key=""),
                name="one_turn_per_idempotency_key",
            ),
        ]
        indexes = [
            models.Index(fields=["enrolment", "created_at"], name="turns_for_quota"),
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="open_turns"),
        ]

    def __str__(self) -> str:
        return f"Turn {str(self.id)[:8]}"

    @property
    def degraded(self) -> bool:
        return self.outcome in (Outcome.QUOTED, Outcome.PARTIAL)


class TurnEvent(models.Model):
    """One numbered event of a turn's stream."""

    class Kind(models.TextChoices):
        STARTED = "started"
        PARAGRAPH = "paragraph"
        RESET = "reset"  # forget the paragraphs so far
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    text = EncryptedTextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="one_event_per_number")]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"
