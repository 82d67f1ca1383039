from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.access import EVERYONE
from courses.models import Course
from domain.authority import Authority
from domain.bloom import Bloom
from domain.vocabulary import Language, choices

EXCLUDED = "excluded:"  # before the audience of a document that a teacher keeps from the tutor
AUTHORITIES = {
    Authority.CORRECTION.value: _("A teacher’s correction"),
    Authority.TEACHER.value: _("The teachers’ own material"),
    Authority.TEXTBOOK.value: _("The course’s textbook"),
    Authority.OPEN.value: _("An open textbook"),
    Authority.WEB.value: _("From the web"),
}


class Document(models.Model):
    """One file or page of a course's material. Write it through `knowledge.ingest`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="documents")
    key = models.TextField(help_text="Where it came from. Ingesting the same key again replaces it.")
    name = models.TextField(_("file"))
    title = models.TextField(_("title"))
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
    authority = models.CharField(
        _("authority"),
        max_length=16,
        choices=AUTHORITIES,
        default=Authority.TEACHER.value,
        help_text=_("When two sources disagree, the tutor trusts the one that is higher in this list."),
    )
    author = models.CharField(
        _("author"), max_length=255, blank=True, help_text=_("Such as “Ruiz, Ana; Wei, Li”, for citations.")
    )
    year = models.PositiveSmallIntegerField(
        _("year"), null=True, blank=True, help_text=_("Of publication, for citations.")
    )
    changed_at = models.DateTimeField(_("text last changed"), default=timezone.now)
    omissions = models.TextField(blank=True, help_text="The parts that were left out, one a line.")

    class Meta:
        verbose_name = _("file")
        verbose_name_plural = _("files")
        constraints = [models.UniqueConstraint("course", "key", name="one_document_per_key")]
        indexes = [models.Index(fields=["course", "name", "digest"], name="documents_by_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_excluded(self) -> bool:
        return self.audience.startswith(EXCLUDED)


class Exclusion(models.Model):
    """It goes by key, so it holds when a document leaves Moodle and comes back. Write it through `knowledge.ingest`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="exclusions")
    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "key", name="one_exclusion_per_key")]

    def __str__(self) -> str:
        return self.key


class Upload(models.Model):
    """The latest version of a file that a teacher uploaded. Write it through `knowledge.uploads`."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting to be read")
        READING = "reading", _("Being read")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Could not be read")

    UNFINISHED = (State.WAITING, State.READING)

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    key = models.TextField(help_text="Of its document.")
    name = models.TextField()
    audience = models.CharField(max_length=100)
    authority = models.CharField(max_length=16, choices=AUTHORITIES)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Reads well after its name.")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("course", "name", name="one_upload_per_name")]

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
