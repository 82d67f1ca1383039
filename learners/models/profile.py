from django.db import models

from courses.models import Enrolment, Person
from knowledge.models import Document
from storage.fields import EncryptedTextField


class Switches(models.Model):
    """What a person allows, in all of their courses. Without a row, everything is on."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="switches")
    memory = models.BooleanField(default=True)
    risk_scoring = models.BooleanField(default=True)
    trials = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "switches"

    def __str__(self) -> str:
        return f"Switches of {self.person}"


class Taste(models.Model):
    """How one student likes to be taught in one course. Both fields go by the preference's name."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True, related_name="taste")
    chosen = models.JSONField(default=dict)  # their own settings
    leanings = models.JSONField(default=dict)  # what their feedback says

    def __str__(self) -> str:
        return f"Preferences of {self.enrolment}"


class StyleReward(models.Model):
    """The reward of one answer, with the style in which it was written."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="style_rewards")
    turn_id = models.UUIDField(unique=True)
    style = models.JSONField()  # values of preferences, by name
    value = models.SmallIntegerField()
    weight = models.FloatField()
    asked_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.value:+d} for {self.style}"


class Note(models.Model):
    """One thing remembered from a conversation."""

    class Kind(models.TextChoices):
        QUESTION = "question"
        GOAL = "goal"
        BACKGROUND = "background"

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="notes")
    conversation_id = models.UUIDField()
    turn_id = models.UUIDField()  # of a question, its latest answer
    kind = models.CharField(max_length=16, choices=Kind)
    text = EncryptedTextField()  # a question's topic, or the student's own sentence
    vector = EncryptedTextField(blank=True)  # it gives the text away, so it is as personal
    embedder_name = models.TextField(blank=True)
    concept_id = models.PositiveBigIntegerField(null=True)
    # Unconstrained, as a sync may remove the document while the turn runs. Nobody is shown such a note.
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+", db_constraint=False)
    reward = models.SmallIntegerField(default=0)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Note {self.pk}"
