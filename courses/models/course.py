from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower

from courses.models.site import Site
from domain.citations import Style
from domain.scaffolding import HelpLevel
from domain.vocabulary import Language, choices


class Course(models.Model):
    class Review(models.TextChoices):
        RISKY = "risky", "Risky turns"
        ALL = "all", "All turns"

    class Outside(models.TextChoices):
        DECLINE = "decline", "Decline, and say what the material covers"
        LABEL = "label", "Answer from general knowledge, with a label"

    class Fusion(models.TextChoices):
        SCORE = "score", "Score fusion"
        RANK = "rank", "Reciprocal rank fusion"

    class ModelQuestions(models.TextChoices):
        USE = "use", "Use them until I reject them"
        WAIT = "wait", "Wait for my approval"

    site = models.ForeignKey(Site, models.CASCADE, related_name="courses")
    code = models.CharField(max_length=100)
    title = models.CharField(max_length=255)
    language = models.CharField(
        max_length=8,
        choices=[(language.value, language.name.title()) for language in Language],
        default=Language.ENGLISH.value,
    )
    enabled = models.BooleanField("the tutor is switched on", default=True)

    moodle_id = models.PositiveBigIntegerField(null=True, editable=False)
    separate_groups = models.BooleanField(default=False, editable=False)  # as set in Moodle
    simulated = models.BooleanField(default=False, editable=False)  # its students are made up
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    synced_at = models.DateTimeField(null=True, editable=False)  # when a sync last read all of it
    sync_problems = models.TextField(blank=True, editable=False)

    outside_questions = models.CharField(
        "questions outside the material",
        max_length=8,
        choices=Outside,
        default=Outside.DECLINE,
        help_text="Answering from general knowledge needs a chat model. Without one, the tutor declines.",
    )
    citation_style = models.CharField(
        max_length=8,
        choices=[(Style.SIMPLE.value, "Simple"), (Style.APA.value, "APA"), (Style.IEEE.value, "IEEE")],
        default=Style.SIMPLE.value,
    )
    graded_help = models.CharField(
        "help on graded work",
        max_length=8,
        choices=choices(HelpLevel),
        default=HelpLevel.HINTS.value,
        help_text="Hints only, guided steps without the result, or full. Each assignment or quiz may have its own.",
    )
    fusion = models.CharField(
        max_length=8,
        choices=Fusion,
        default=Fusion.SCORE,
        help_text="How search joins its tiers. `ela evaluate retrieval` compares the two on this course.",
    )
    conflict_similarity = models.FloatField(
        default=0.85,
        validators=[MinValueValidator(0.5), MaxValueValidator(1)],
        help_text="How alike in topic two claims must be to count as a conflict.",
    )
    conflict_contradiction = models.FloatField(
        default=0.7,
        validators=[MinValueValidator(0.1), MaxValueValidator(1)],
        help_text="How surely they must contradict each other.",
    )

    review = models.CharField(
        "held for a model's review",
        max_length=8,
        choices=Review,
        default=Review.RISKY,
        help_text="Code checks every reply. A held reply costs one more model call and does not stream.",
    )
    translate_questions = models.BooleanField(
        default=False, help_text="Translate a question into the course's language before searching the material."
    )
    model_assisted_routing = models.BooleanField(
        default=False, help_text="Ask the chat model when the tutor is unsure of the intent or the strategy."
    )
    model_questions = models.CharField(
        "practice questions by a chat model",
        max_length=8,
        choices=ModelQuestions,
        default=ModelQuestions.USE,
        help_text="Code checks each one against its passage first.",
    )

    class Meta:
        ordering = ["code"]
        constraints = [
            models.UniqueConstraint("site", Lower("code"), name="one_course_per_code"),
            models.UniqueConstraint(fields=["site", "moodle_id"], name="one_course_per_moodle_id"),
        ]

    def __str__(self) -> str:
        return self.code


class Group(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    moodle_id = models.PositiveBigIntegerField()
    name = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "moodle_id"], name="one_group_per_moodle_id")]

    def __str__(self) -> str:
        return self.name
