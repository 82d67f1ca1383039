from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from domain.bloom import Bloom
from domain.exercises import Exercise
from domain.vocabulary import Language, choices
from knowledge.models import Concept, Passage


class Item(models.Model):
    """A practice question. Retired rather than deleted, since answers point at it. Write through `learners.items`."""

    class Source(models.TextChoices):
        BANK = "bank", _("question bank")
        DEFINITION = "definition", _("glossary or definition")
        MODEL = "model", _("chat model")

    class State(models.TextChoices):
        UNREVIEWED = "unreviewed", _("not reviewed")
        APPROVED = "approved", _("approved")  # for a bank's question, released
        REJECTED = "rejected", _("rejected")

    course = models.ForeignKey(Course, models.CASCADE, related_name="items")
    source = models.CharField(_("comes from"), max_length=16, choices=Source)
    fingerprint = models.CharField(max_length=64, help_text="Recognises it at the next import or study.")
    file_name = models.TextField(blank=True)
    category = models.TextField(_("category"), blank=True)
    name = models.TextField(blank=True)

    content = models.JSONField(help_text="The exercise, with its key.")
    explanation = models.TextField(_("explanation"), blank=True, help_text=_("Shown after the answer. Markdown."))
    language = models.CharField(max_length=8, choices=choices(Language))
    bloom = models.PositiveSmallIntegerField(
        "Bloom level", choices=[(level.value, level.name.lower()) for level in Bloom], default=Bloom.REMEMBER.value
    )
    concept = models.ForeignKey(
        Concept, models.SET_NULL, null=True, blank=True, related_name="items", verbose_name=_("concept")
    )
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    own_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the passage that it is about, if made from one."
    )
    made_from = models.JSONField(default=dict, help_text="The ids of the passages it was made from, by their digests.")

    state = models.CharField(_("review"), max_length=16, choices=State, default=State.UNREVIEWED)
    retired = models.BooleanField(
        _("out of date"), default=False, help_text="A passage that it was made from has gone or changed."
    )
    edited = models.BooleanField(default=False, help_text="A teacher changed it, so imports and studies do not.")
    concept_chosen = models.BooleanField(default=False, help_text="A teacher chose its concept.")

    class Meta:
        verbose_name = _("practice question")
        verbose_name_plural = _("practice questions")

    def __str__(self) -> str:
        return self.name or str(self.content["stem"])[:80]

    @property
    def exercise(self) -> Exercise:
        return Exercise.model_validate(self.content)

    @property
    def evidence_key(self) -> str:
        return f"item:{self.pk}"


class QuizzedText(models.Model):
    """A text that a chat model has written questions about, so that it is not asked twice."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzed_texts")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint("course", "digest", name="one_quizzing_per_text")]

    def __str__(self) -> str:
        return self.digest
