from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from courses.models.site import Site
from domain.citations import Style
from domain.scaffolding import HelpLevel
from domain.vocabulary import Language


class Course(models.Model):
    class Review(models.TextChoices):
        RISKY = "risky", _("Only answers that look risky")
        ALL = "all", _("Every answer")

    class Outside(models.TextChoices):
        DECLINE = "decline", _("Decline, and say what the material covers")
        LABEL = "label", _("Answer from general knowledge, with a label")

    class Fusion(models.TextChoices):
        SCORE = "score", _("Score fusion")
        RANK = "rank", _("Reciprocal rank fusion")

    class ModelQuestions(models.TextChoices):
        USE = "use", _("Use them until I reject them")
        WAIT = "wait", _("Wait for my approval")

    site = models.ForeignKey(Site, models.CASCADE, related_name="courses", verbose_name=_("site"))
    code = models.CharField(_("code"), max_length=100)
    title = models.CharField(_("title"), max_length=255)
    language = models.CharField(
        _("language"),
        max_length=8,
        choices=[(Language.ENGLISH.value, _("English")), (Language.SPANISH.value, _("Spanish"))],
        default=Language.ENGLISH.value,
    )
    enabled = models.BooleanField(_("the tutor is switched on"), default=True)

    moodle_id = models.PositiveBigIntegerField(null=True, editable=False)
    separate_groups = models.BooleanField(default=False, editable=False)  # as set in Moodle
    simulated = models.BooleanField(default=False, editable=False)  # its students are made up
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True)
    end_is_chosen = models.BooleanField(default=False, editable=False)  # in the console, so a sync leaves it
    synced_at = models.DateTimeField(_("last read from Moodle"), null=True, editable=False)  # all of it
    sync_problems = models.TextField(_("problems in reading it"), blank=True, editable=False)

    outside_questions = models.CharField(
        _("questions outside the material"),
        max_length=8,
        choices=Outside,
        default=Outside.DECLINE,
        help_text=_("Answering from general knowledge needs a chat model. Without one, the tutor declines."),
    )
    citation_style = models.CharField(
        _("citation style"),
        max_length=8,
        choices=[(Style.SIMPLE.value, _("Simple")), (Style.APA.value, "APA"), (Style.IEEE.value, "IEEE")],
        default=Style.SIMPLE.value,
    )
    graded_help = models.CharField(
        _("help on graded work"),
        max_length=8,
        choices=[
            (HelpLevel.HINTS.value, _("Hints only")),
            (HelpLevel.STEPS.value, _("Guided steps, without the result")),
            (HelpLevel.FULL.value, _("Full help")),
        ],
        default=HelpLevel.HINTS.value,
        help_text=_("For questions taken from an open assignment or quiz. Each of those may have its own level."),
    )
    fusion = models.CharField(
        _("ranking of search results"),
        max_length=8,
        choices=Fusion,
        default=Fusion.SCORE,
        help_text=_("How search joins its tiers. The quality evaluation compares the two on this course."),
    )
    conflict_similarity = models.FloatField(
        _("likeness needed for a conflict"),
        default=0.85,
        validators=[MinValueValidator(0.5), MaxValueValidator(1)],
        help_text=_("How alike in topic two claims must be to count as a conflict."),
    )
    conflict_contradiction = models.FloatField(
        _("contradiction needed for a conflict"),
        default=0.7,
        validators=[MinValueValidator(0.1), MaxValueValidator(1)],
        help_text=_("How surely they must contradict each other."),
    )

    review = models.CharField(
        _("second check by a model"),
        max_length=8,
        choices=Review,
        default=Review.RISKY,
        help_text=_("Every answer gets the basic checks. A second check costs more, and the student waits longer."),
    )
    translate_questions = models.BooleanField(
        _("translate questions"),
        default=False,
        help_text=_("Translate a question into the course's language before searching the material."),
    )
    model_assisted_routing = models.BooleanField(
        _("ask the model when unsure"),
        default=False,
        help_text=_("The chat model decides when the kind of question or the way of teaching is unclear."),
    )
    maths_tool = models.BooleanField(
        _("work out and check mathematics"),
        default=True,
        help_text=_(
            "Code solves what students ask and checks the tutor’s sums. Never on graded work with limited help."
        ),
    )
    python_tool = models.BooleanField(
        _("run Python"),
        default=True,
        help_text=_("Students’ programs and the tutor’s examples are run in a sandbox."),
    )
    model_questions = models.CharField(
        _("practice questions by a chat model"),
        max_length=8,
        choices=ModelQuestions,
        default=ModelQuestions.USE,
        help_text=_("Each one is first checked against its passage."),
    )

    messages_per_day = models.PositiveIntegerField(
        _("messages a day for each student"), null=True, blank=True, validators=[MinValueValidator(1)]
    )
    messages_per_minute = models.PositiveIntegerField(
        _("messages a minute for each student"), null=True, blank=True, validators=[MinValueValidator(1)]
    )
    monthly_cap = models.DecimalField(
        _("monthly spending cap"),
        max_digits=10,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_(
            "You are warned at four fifths of it. Once it is reached, the tutor quotes the material "
            "without a model until the month ends. Leave it empty for no cap."
        ),
    )
    support_contacts = models.TextField(
        _("this course's support contacts"),
        max_length=1000,
        blank=True,
        help_text=_("Shown to a student who may be in danger: names, phone numbers and opening hours, one a line."),
    )
    instructions_version = models.PositiveIntegerField(default=0, editable=False)  # 0 spares each turn a query

    class Meta:
        ordering = ["code"]
        verbose_name = _("course")
        verbose_name_plural = _("courses")
        constraints = [
            models.UniqueConstraint("site", Lower("code"), name="one_course_per_code"),
            models.UniqueConstraint(fields=["site", "moodle_id"], name="one_course_per_moodle_id"),
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def all_support_contacts(self) -> str:
        """The site's come first, as they are likelier to answer at any hour."""
        return "\n".join(filter(None, (self.site.support_contacts.strip(), self.support_contacts.strip())))


class Group(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    moodle_id = models.PositiveBigIntegerField()
    name = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "moodle_id"], name="one_group_per_moodle_id")]

    def __str__(self) -> str:
        return self.name
