from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from domain.concepts import Relation
from domain.vocabulary import Language, choices
from knowledge.models.material import Passage

RELATIONS = {
    Relation.PREREQUISITE_OF.value: _("is needed for"),
    Relation.EXPANDS_ON.value: _("expands on"),
    Relation.SOLVED_WITH.value: _("is solved with"),
    Relation.RELATED.value: _("is related to"),
}


class Origin(models.TextChoices):
    CODE = "code", _("the material’s wording")
    MODEL = "model", _("a chat model")
    TEACHER = "teacher", _("a teacher")


class ConceptGraph(models.Model):
    """The state of a course's graph. Whoever writes to the graph locks this row first."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="graph")
    revision = models.CharField(max_length=16, help_text="New at every write, so that each process reloads it.")
    built_from = models.CharField(max_length=64, help_text="A digest of what the last build read.")

    def __str__(self) -> str:
        return self.revision


class Concept(models.Model):
    """Something that a course teaches. Never deleted, since mastery points at it. Write through `knowledge.graph`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    key = models.CharField(max_length=255, help_text="Its first name, without case, accents, articles or plurals.")
    name = models.CharField(_("name"), max_length=120)
    aliases = models.JSONField(default=list, help_text="Its other names, such as an acronym.")
    language = models.CharField(max_length=8, choices=choices(Language))
    origin = models.CharField(_("found by"), max_length=8, choices=Origin, default=Origin.CODE)
    renamed = models.BooleanField(default=False, help_text="A teacher chose its name.")
    hidden = models.BooleanField(
        _("removed"), default=False, help_text=_("Keeps it from students, search and practice.")
    )
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="merged")
    centrality = models.FloatField(default=0, help_text="From 0, a passing term, to 1, a main topic.")
    core = models.BooleanField(
        _("main topic"), default=False, help_text=_("A topic worth tracking, rather than a minor term.")
    )
    introduction = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    embedder_name = models.TextField(blank=True, help_text="The model that made its name's vector, if it has one.")
    vector = models.BinaryField(default=b"", help_text="Little-endian 32-bit floats.")

    class Meta:
        verbose_name = _("concept")
        verbose_name_plural = _("concepts")
        constraints = [models.UniqueConstraint("course", "key", name="one_concept_per_key")]

    def __str__(self) -> str:
        return self.name


class Mention(models.Model):
    """A passage that names a concept. A reader sees a concept only through these."""

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="mentions")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="mentions")
    defines = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("concept", "passage", name="one_mention_per_passage")]

    def __str__(self) -> str:
        return f"{self.concept_id} in {self.passage_id}"


class Edge(models.Model):
    """Two concepts have at most one edge, whichever way it points."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="edges")
    source = models.ForeignKey(Concept, models.CASCADE, related_name="edges_out", verbose_name=_("concept"))
    relation = models.CharField(_("link"), max_length=16, choices=RELATIONS)
    target = models.ForeignKey(Concept, models.CASCADE, related_name="edges_in", verbose_name=_("other concept"))
    origin = models.CharField("found by", max_length=8, choices=Origin, default=Origin.CODE)
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, blank=True, related_name="+")
    evidence = models.TextField(
        _("evidence"), blank=True, help_text=_("The sentence or heading that shows it, or a teacher’s reason.")
    )
    removed = models.BooleanField(default=False, help_text="By a teacher. The row keeps a rebuild from restoring it.")

    class Meta:
        verbose_name = _("concept link")
        verbose_name_plural = _("concept links")
        constraints = [
            models.UniqueConstraint("source", "target", name="one_edge_per_pair"),
            models.CheckConstraint(condition=~models.Q(source=models.F("target")), name="no_edge_to_itself"),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class Survey(models.Model):
    """What a chat model found in a text, once checked. Kept by the text's digest, so that it outlives passages."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="surveys")
    digest = models.CharField(max_length=64)
    proposal = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "digest", name="one_survey_per_text")]

    def __str__(self) -> str:
        return self.digest
