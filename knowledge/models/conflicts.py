"""Claims that disagree. Write these through `knowledge.conflicts`."""

from django.db import models
from django.db.models import F, Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from domain.claims import Clash
from domain.vocabulary import choices
from knowledge.models.material import Document, Passage


class ClaimScan(models.Model):
    """That a document's claims have been compared with the rest of its course."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="claim_scan")
    stamp = models.CharField(max_length=64, help_text="Of the document and the rules that its claims were read by.")
    embedder_name = models.TextField(blank=True)
    similarity = models.FloatField(null=True, help_text="The threshold they were compared at; empty until they are.")

    def __str__(self) -> str:
        return self.stamp


class Claim(models.Model):
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="claims")
    sentence = models.TextField()
    text = models.TextField(help_text="The part of the sentence that is compared, with any subject it leaves unsaid.")
    concepts = models.JSONField()
    marks = models.JSONField(help_text="What it could clash on, such as a date.")
    among_examples = models.BooleanField(default=False, help_text="Whether its document works through examples.")

    def __str__(self) -> str:
        return self.sentence


class Ruling(models.Model):
    """What a model and a teacher made of two claims. It goes by their text, so it outlives their passages."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="rulings")
    key = models.CharField(max_length=64)
    model_contradiction = models.FloatField(null=True, blank=True)
    dismissed = models.BooleanField(default=False)
    upheld = models.CharField(max_length=64, blank=True, help_text="The digest of the claim that a teacher chose.")

    class Meta:
        constraints = [models.UniqueConstraint("course", "key", name="one_ruling_per_pair")]

    def __str__(self) -> str:
        return self.key


class ConflictQuerySet(models.QuerySet["Conflict"]):
    def similar(self) -> "ConflictQuerySet":
        return self.filter(similarity__gt=F("ruling__course__conflict_similarity"))

    def flagged(self) -> "ConflictQuerySet":
        """Those past both of the course's thresholds as they are now, dismissed or not."""
        threshold = F("ruling__course__conflict_contradiction")
        return self.similar().filter(Q(contradiction__gt=threshold) | Q(ruling__model_contradiction__gt=threshold))

    def with_sources(self) -> "ConflictQuerySet":
        related = self.select_related("ruling", "first__passage__document", "second__passage__document")
        return related.defer("first__passage__vector", "second__passage__vector")


class Conflict(models.Model):
    """Two claims on one topic that disagree, or that code could not decide on."""

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="conflicts")
    first = models.ForeignKey(Claim, models.CASCADE, related_name="+")
    second = models.ForeignKey(Claim, models.CASCADE, related_name="+")
    similarity = models.FloatField()
    contradiction = models.FloatField(help_text="By code alone.")
    clash = models.CharField(max_length=16, choices=choices(Clash), blank=True)

    objects = ConflictQuerySet.as_manager()

    class Meta:
        verbose_name = _("conflict between sources")
        verbose_name_plural = _("conflicting sources")
        constraints = [models.UniqueConstraint("first", "second", name="one_conflict_per_pair")]

    def __str__(self) -> str:
        return " / ".join(Truncator(claim.sentence).chars(60) for claim in (self.first, self.second))
