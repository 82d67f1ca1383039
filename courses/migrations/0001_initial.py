from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import courses.models.site
import storage.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=100, verbose_name="code")),
                ("title", models.CharField(max_length=255, verbose_name="title")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("es", "Spanish")],
                        default="en",
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("enabled", models.BooleanField(default=True, verbose_name="the tutor is switched on")),
                ("moodle_id", models.PositiveBigIntegerField(editable=False, null=True)),
                ("separate_groups", models.BooleanField(default=False, editable=False)),
                ("simulated", models.BooleanField(default=False, editable=False)),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="starts")),
                ("ends_at", models.DateTimeField(blank=True, null=True, verbose_name="ends")),
                ("end_is_chosen", models.BooleanField(default=False, editable=False)),
                ("synced_at", models.DateTimeField(editable=False, null=True, verbose_name="last read from Moodle")),
                ("sync_problems", models.TextField(blank=True, editable=False, verbose_name="problems in reading it")),
                (
                    "outside_questions",
                    models.CharField(
                        choices=[
                            ("decline", "Decline, and say what the material covers"),
                            ("label", "Answer from general knowledge, with a label"),
                        ],
                        default="decline",
                        help_text="Answering from general knowledge needs a chat model. Without one, the tutor declines.",
                        max_length=8,
                        verbose_name="questions outside the material",
                    ),
                ),
                (
                    "citation_style",
                    models.CharField(
                        choices=[("simple", "Simple"), ("apa", "APA"), ("ieee", "IEEE")],
                        default="simple",
                        max_length=8,
                        verbose_name="citation style",
                    ),
                ),
                (
                    "graded_help",
                    models.CharField(
                        choices=[
                            ("hints", "Hints only"),
                            ("steps", "Guided steps, without the result"),
                            ("full", "Full help"),
                        ],
                        default="hints",
                        help_text="For questions taken from an open assignment or quiz. Each of those may have its own level.",
                        max_length=8,
                        verbose_name="help on graded work",
                    ),
                ),
                (
                    "fusion",
                    models.CharField(
                        choices=[("score", "Score fusion"), ("rank", "Reciprocal rank fusion")],
                        default="score",
                        help_text="How search joins its tiers. The quality evaluation compares the two on this course.",
                        max_length=8,
                        verbose_name="ranking of search results",
                    ),
                ),
                (
                    "conflict_similarity",
                    models.FloatField(
                        default=0.85,
                        help_text="How alike in topic two claims must be to count as a conflict.",
                        validators=[
                            django.core.validators.MinValueValidator(0.5),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="likeness needed for a conflict",
                    ),
                ),
                (
                    "conflict_contradiction",
                    models.FloatField(
                        default=0.7,
                        help_text="How surely they must contradict each other.",
                        validators=[
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="contradiction needed for a conflict",
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        choices=[("risky", "Only answers that look risky"), ("all", "Every answer")],
                        default="risky",
                        help_text="Every answer gets the basic checks. A second check costs more, and the student waits longer.",
                        max_length=8,
                        verbose_name="second check by a model",
                    ),
                ),
                (
                    "translate_questions",
                    models.BooleanField(
                        default=False,
                        help_text="Translate a question into the course's language before searching the material.",
                        verbose_name="translate questions",
                    ),
                ),
                (
                    "model_assisted_routing",
                    models.BooleanField(
                        default=False,
                        help_text="The chat model decides when the kind of question or the way of teaching is unclear.",
                        verbose_name="ask the model when unsure",
                    ),
                ),
                (
                    "maths_tool",
                    models.BooleanField(
                        default=True,
                        help_text="Code solves what students ask and checks the tutor’s sums. Never on graded work with limited help.",
                        verbose_name="work out and check mathematics",
                    ),
                ),
                (
                    "python_tool",
                    models.BooleanField(
                        default=True,
                        help_text="Students’ programs and the tutor’s examples are run in a sandbox.",
                        verbose_name="run Python",
                    ),
                ),
                (
                    "model_questions",
                    models.CharField(
                        choices=[("use", "Use them until I reject them"), ("wait", "Wait for my approval")],
                        default="use",
                        help_text="Each one is first checked against its passage.",
                        max_length=8,
                        verbose_name="practice questions by a chat model",
                    ),
                ),
                (
                    "messages_per_day",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="messages a day for each student",
                    ),
                ),
                (
                    "messages_per_minute",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="messages a minute for each student",
                    ),
                ),
                (
                    "monthly_cap",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="You are warned at four fifths of it. Once it is reached, the tutor quotes the material without a model until the month ends. Leave it empty for no cap.",
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="monthly spending cap",
                    ),
                ),
                (
                    "support_contacts",
                    models.TextField(
                        blank=True,
                        help_text="Shown to a student who may be in danger: names, phone numbers and opening hours, one a line.",
                        max_length=1000,
                        verbose_name="this course's support contacts",
                    ),
                ),
                ("instructions_version", models.PositiveIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name": "course",
                "verbose_name_plural": "courses",
                "ordering": ["code"],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("assistant", "Assistant"),
                            ("teacher", "Teacher"),
                            ("preview", "Preview"),
                        ],
                        default="student",
                        max_length=16,
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("erased_at", models.DateTimeField(editable=False, null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="enrolments", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(help_text="Students see it in the chat.", max_length=200)),
                (
                    "colour",
                    models.CharField(
                        blank=True,
                        help_text="Such as #7a1f3d. Any colour will do: the chat darkens or lightens it wherever text needs that.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write # and six hexadecimal digits, such as #7a1f3d."
                            )
                        ],
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC",
                        help_text="Daily quotas start again at midnight here.",
                        max_length=64,
                        validators=[courses.models.site.validate_time_zone],
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        default="USD",
                        help_text="The one that the model prices are in, such as EUR. Changing it converts nothing.",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "Write three capital letters, such as EUR."
                            )
                        ],
                        verbose_name="currency",
                    ),
                ),
                (
                    "monthly_cap",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="For all courses together. The console warns at four fifths of it. Once it is reached, the tutor quotes the material without a model until the month ends. Leave it empty for no cap.",
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="monthly spending cap",
                    ),
                ),
                (
                    "messages_per_day",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Over all their courses. Leave it empty to use ELA_MESSAGES_PER_DAY.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="messages a day for each student",
                    ),
                ),
                (
                    "messages_per_minute",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Over all their courses. Leave it empty to use ELA_MESSAGES_PER_MINUTE.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="messages a minute for each student",
                    ),
                ),
                (
                    "support_contacts",
                    models.TextField(
                        blank=True,
                        help_text="Shown to a student who may be in danger: names, phone numbers and opening hours.",
                    ),
                ),
                (
                    "webhook_secret",
                    storage.fields.EncryptedTextField(default=courses.models.site.new_webhook_secret, editable=False),
                ),
                ("moodle_url", models.URLField(blank=True, verbose_name="Moodle's address")),
                ("records_token", storage.fields.EncryptedTextField(blank=True)),
                ("content_token", storage.fields.EncryptedTextField(blank=True)),
                ("has_plugin", models.BooleanField(default=False, editable=False)),
                (
                    "consent_rule",
                    models.CharField(
                        choices=[
                            ("institution", "On the institution's authority"),
                            ("student", "Only after each student agrees"),
                        ],
                        default="institution",
                        max_length=16,
                        verbose_name="student records are used",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelPrice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "model",
                    models.CharField(
                        help_text="Its exact name, as in ELA_CHAT_MODEL.",
                        max_length=255,
                        unique=True,
                        verbose_name="model",
                    ),
                ),
                (
                    "per_million_input",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=8,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price of a million input tokens",
                    ),
                ),
                (
                    "per_million_output",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=8,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price of a million output tokens",
                    ),
                ),
            ],
            options={
                "verbose_name": "model price",
                "verbose_name_plural": "model prices",
                "ordering": ["model"],
            },
        ),
        migrations.CreateModel(
            name="SpentNonce",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Blackout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        help_text="Shown to students, such as “Final exam”.", max_length=255, verbose_name="reason"
                    ),
                ),
                ("starts_at", models.DateTimeField(verbose_name="starts")),
                ("ends_at", models.DateTimeField(verbose_name="ends")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="blackouts", to="courses.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "blackout",
                "verbose_name_plural": "blackouts",
            },
        ),
        migrations.CreateModel(
            name="AccessToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("assistant", storage.fields.EncryptedTextField(blank=True, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("expires_at", models.DateTimeField()),
                ("revoked", models.BooleanField(default=False)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="courses.enrolment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("moodle_id", storage.fields.EncryptedTextField()),
                ("listed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="erasures", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("moodle_id", models.PositiveBigIntegerField()),
                ("name", models.CharField(max_length=255)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="groups", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="enrolment",
            name="groups",
            field=models.ManyToManyField(blank=True, editable=False, related_name="members", to="courses.group"),
        ),
        migrations.CreateModel(
            name="Instructions",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("author", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("restored_from", models.PositiveIntegerField(null=True)),
                (
                    "objectives",
                    models.TextField(
                        blank=True,
                        help_text="What students should be able to do by the end. All four agents below read this.",
                        max_length=800,
                        verbose_name="Course objectives",
                    ),
                ),
                (
                    "pedagogical",
                    models.TextField(
                        blank=True,
                        help_text="For the pedagogical agent. For example: “Take your examples from nursing.”",
                        max_length=500,
                        verbose_name="When explaining ideas",
                    ),
                ),
                (
                    "technical",
                    models.TextField(
                        blank=True,
                        help_text="For the technical agent. For example: “Use SI units, and name each rule that you apply.”",
                        max_length=500,
                        verbose_name="When working through steps",
                    ),
                ),
                (
                    "analytical",
                    models.TextField(
                        blank=True,
                        help_text="For the analytical agent. For example: “Comment on the reasoning before the result.”",
                        max_length=500,
                        verbose_name="When giving feedback",
                    ),
                ),
                (
                    "empathetic",
                    models.TextField(
                        blank=True,
                        help_text="For the empathetic agent. For example: “Suggest joining a study group.”",
                        max_length=500,
                        verbose_name="When encouraging",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="instructions",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="courses.site",
                    ),
                ),
                ("webp", models.BinaryField()),
                ("digest", models.CharField(max_length=16)),
            ],
        ),
        migrations.AddField(
            model_name="course",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="courses",
                to="courses.site",
                verbose_name="site",
            ),
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("username", storage.fields.EncryptedNameField(max_length=100)),
                ("moodle_id", models.PositiveBigIntegerField(editable=False, null=True)),
                ("full_name", storage.fields.EncryptedTextField(blank=True)),
                ("email", storage.fields.EncryptedTextField(blank=True)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("records_consent", models.BooleanField(editable=False, null=True)),
                ("records_consent_at", models.DateTimeField(editable=False, null=True)),
                ("notice_version", models.CharField(blank=True, editable=False, max_length=64)),
                ("notice_read_at", models.DateTimeField(editable=False, null=True)),
                ("attempts_known_at", models.DateTimeField(editable=False, null=True)),
                ("left_at", models.DateTimeField(editable=False, null=True)),
                (
                    "console_user",
                    models.OneToOneField(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="person",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="people", to="courses.site"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
            },
        ),
        migrations.CreateModel(
            name="InboxItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn_id", models.UUIDField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("wellbeing", "Wellbeing flag"),
                            ("withheld", "Withheld reply"),
                            ("policy", "Back to the usual ways of teaching"),
                            ("handoff", "Question from a student"),
                        ],
                        max_length=16,
                    ),
                ),
                ("note", storage.fields.EncryptedTextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("resolved", models.BooleanField(default=False)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="inbox", to="courses.course"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="inbox_items",
                        to="courses.person",
                    ),
                ),
            ],
            options={
                "verbose_name": "inbox item",
                "verbose_name_plural": "inbox",
                "ordering": ["resolved", "-created_at"],
            },
        ),
        migrations.AddField(
            model_name="enrolment",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="enrolments", to="courses.person"
            ),
        ),
        migrations.AddField(
            model_name="enrolment",
            name="previewer",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="previews",
                to="courses.person",
            ),
        ),
        migrations.CreateModel(
            name="Charge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn_id", models.UUIDField(null=True, unique=True)),
                ("model_calls", models.PositiveSmallIntegerField()),
                ("input_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                ("cost", models.DecimalField(decimal_places=8, default=Decimal("0"), max_digits=14)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="charges",
                        to="courses.course",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="charges",
                        to="courses.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AttemptLock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("quiz_moodle_id", models.PositiveBigIntegerField()),
                ("quiz_name", models.CharField(max_length=255)),
                ("until", models.DateTimeField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempt_locks", to="courses.person"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Quiz",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("moodle_id", models.PositiveBigIntegerField()),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                (
                    "exempt",
                    models.BooleanField(
                        default=False,
                        help_text="The tutor stays open during its attempts.",
                        verbose_name="practice quiz",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="quizzes", to="courses.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "quiz",
                "verbose_name_plural": "quizzes",
            },
        ),
        migrations.CreateModel(
            name="StaffRead",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reader", models.CharField(max_length=150, verbose_name="reader")),
                ("conversation_id", models.UUIDField(null=True)),
                (
                    "what",
                    models.CharField(
                        choices=[
                            ("conversation", "A conversation"),
                            ("handoff", "A conversation that was handed over"),
                            ("file", "An attached file"),
                            ("flag", "A flagged message"),
                            ("run", "A run’s input and output"),
                            ("excerpts", "Questions or comments, without names"),
                        ],
                        max_length=16,
                        verbose_name="what",
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="staff_reads", to="courses.course"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.enrolment"
                    ),
                ),
            ],
            options={
                "verbose_name": "logged read",
                "verbose_name_plural": "read log",
            },
        ),
        migrations.CreateModel(
            name="Preview",
            fields=[
                (
                    "stand_in",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="preview",
                        serialize=False,
                        to="courses.enrolment",
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("basic", "basic"), ("intermediate", "intermediate"), ("advanced", "advanced")],
                        max_length=16,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(fields=("course", "moodle_id"), name="one_group_per_moodle_id"),
        ),
        migrations.AddConstraint(
            model_name="instructions",
            constraint=models.UniqueConstraint(fields=("course", "number"), name="one_version_per_number"),
        ),
        migrations.AddConstraint(
            model_name="course",
            constraint=models.UniqueConstraint(
                models.F("site"), django.db.models.functions.text.Lower("code"), name="one_course_per_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="course",
            constraint=models.UniqueConstraint(fields=("site", "moodle_id"), name="one_course_per_moodle_id"),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(
                models.F("site"), storage.fields.NameDigest("username"), name="one_person_per_username"
            ),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(fields=("site", "moodle_id"), name="one_person_per_moodle_id"),
        ),
        migrations.AddConstraint(
            model_name="inboxitem",
            constraint=models.UniqueConstraint(fields=("turn_id", "kind"), name="one_inbox_item_per_turn"),
        ),
        migrations.AddConstraint(
            model_name="enrolment",
            constraint=models.UniqueConstraint(fields=("person", "course"), name="one_enrolment_per_course"),
        ),
        migrations.AddIndex(
            model_name="charge",
            index=models.Index(fields=["course", "created_at", "cost"], name="charges_for_spending"),
        ),
        migrations.AddConstraint(
            model_name="quiz",
            constraint=models.UniqueConstraint(fields=("course", "moodle_id"), name="one_quiz_per_moodle_id"),
        ),
    ]
