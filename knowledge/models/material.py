from django.db import models
from django.utils import timezone

from courses.access import EVERYONE
from courses.models import Course
from domain.authority import Authority
from domain.bloom import Bloom
from domain.vocabulary import Language, choices


class Document(models.Model):
    """One file or page of a course's material. Write it through `knowledge.ingest`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="documents")
    key = models.TextField(help_text="Where it came from. Ingesting the same key again replaces it.")
    name = models.TextField()
    title = models.TextField()
    url = models.TextField(blank=True)
    audience = models.CharField(max_length=100, default=EVERYONE)
    language = models.CharField(max_length=8, choices=choices(Language))
    digest = models.CharField(max_length=64, help_text="Of its passages, to tell whether they have changed.")
    embedder_name = models.TextField(blank=True, help_text="The model that made its vectors, if it has any.")
    revision = models.CharField(max_length=16, help_text="New at every write, so that each process reloads its index.")
    stamp = models.CharField(max_length=64, blank=True, help_text="Which version of a synced item this is.")
    position = models.PositiveIntegerField(default=0, help_text="Its place in the course. Equals go by key.")
    unit = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty: its title or file name tells.")
    in_outline = models.BooleanField(default=True, help_text="Whether its title names a topic of the course.")
    authority = models.CharField(max_length=16, choices=choices(Authority), default=Authority.TEACHER.value)
    author = models.CharField(max_length=255, blank=True, help_text="Such as “Ruiz, Ana; Wei, Li”, for citations.")
    year = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of publication, for citations.")
    changed_at = models.DateTimeField(default=timezone.now, help_text="When its text last changed.")
    omissions = models.TextField(blank=True, help_text="The parts that were left out, one a line.")

    class Meta:
        constraints = [models.UniqueConstraint("course", "key", name="one_document_per_key")]
        indexes = [models.Index(fields=["course", "name", "digest"], name="documents_by_name")]

    def __str__(self) -> str:
        return self.name


class Original(models.Model):
    """A PDF that is not in Moodle, kept so that a citation can open it at the page."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="original")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.document)


class Refusal(models.Model):
    """A version of a synced file that cannot be read, remembered so that it is not downloaded again."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="refusals")
    key = models.TextField()
    stamp = models.CharField(max_length=64)
    cause = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "key", name="one_refusal_per_key")]

    def __str__(self) -> str:
        return self.key


class Passage(models.Model):
    """A few sentences of a document: the unit that is searched, quoted and cited."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()
    headings = models.JSONField(default=list, help_text="The headings above it, outermost first.")
    locator = models.TextField(blank=True)
    anchor = models.TextField(blank=True, help_text="The URL fragment that opens its file there, such as page=3.")
    term = models.TextField(blank=True, help_text="What it defines, if it is a glossary's entry.")
    stressed = models.JSONField(default=list, help_text="Its phrases in bold or italics, which may be terms.")
    bloom = models.PositiveSmallIntegerField(
        "Bloom level", choices=[(level.value, level.name.lower()) for level in Bloom], default=Bloom.UNDERSTAND.value
    )
    text = models.TextField()
    older_sentences = models.JSONField(
        default=dict, help_text="When those that earlier versions of its document had first appeared, by digest."
    )
    vector = models.BinaryField(help_text="Little-endian 32-bit floats.")

    class Meta:
        constraints = [models.UniqueConstraint("document", "position", name="one_passage_per_position")]

    def __str__(self) -> str:
        return self.text[:60]
