import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import learners.models.practice
import storage.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("knowledge", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CourseResult",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="course_result",
                        serialize=False,
                        to="courses.enrolment",
                    ),
                ),
                ("failed_or_left", models.BooleanField()),
                ("left_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="LogCursor",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="log_cursor",
                        serialize=False,
                        to="courses.enrolment",
                    ),
                ),
                ("position", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Switches",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="switches",
                        serialize=False,
                        to="courses.person",
                    ),
                ),
                ("memory", models.BooleanField(default=True)),
                ("risk_scoring", models.BooleanField(default=True)),
                ("trials", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name_plural": "switches",
            },
        ),
        migrations.CreateModel(
            name="Taste",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="taste",
                        serialize=False,
                        to="courses.enrolment",
                    ),
                ),
                ("chosen", models.JSONField(default=dict)),
                ("leanings", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("module_id", models.PositiveBigIntegerField()),
                ("kind", models.CharField(choices=[("assign", "Assignment"), ("quiz", "Quiz")], max_length=16)),
                ("name", models.CharField(max_length=255)),
                ("weight", models.FloatField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("is_exam", models.BooleanField(default=False)),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assessments",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[("practice", "Practice"), ("quiz", "Moodle quiz"), ("xapi", "Outside activity")],
                        max_length=8,
                    ),
                ),
                ("key", models.TextField(help_text="Names the answer within its source, so that it counts once.")),
                ("item", models.TextField(db_index=True, help_text="Names the question, whoever answers it.")),
                ("concept_ids", models.JSONField(default=list)),
                ("score", models.FloatField()),
                ("aided", models.BooleanField(default=False)),
                ("at", models.DateTimeField()),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="courses.enrolment",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
            },
        ),
        migrations.CreateModel(
            name="GradedWork",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("module_id", models.PositiveBigIntegerField(editable=False, null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("assignment", "Assignment"), ("quiz", "Quiz")],
                        default="assignment",
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                ("title", models.TextField(verbose_name="title")),
                ("audience", models.CharField(default="everyone", max_length=100)),
                ("opens_at", models.DateTimeField(blank=True, null=True, verbose_name="opens")),
                (
                    "closes_at",
                    models.DateTimeField(
                        blank=True, help_text="When late work is no longer taken.", null=True, verbose_name="closes"
                    ),
                ),
                (
                    "help_level",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hints", "Hints only"),
                            ("steps", "Steps, without the result"),
                            ("full", "Full help"),
                        ],
                        help_text="Leave it empty to follow the course.",
                        max_length=8,
                        verbose_name="help allowed",
                    ),
                ),
                ("texts", storage.fields.EncryptedTextField(blank=True)),
                ("notes", storage.fields.EncryptedTextField(blank=True)),
                ("embedder_name", models.TextField(blank=True)),
                ("revision", models.CharField(max_length=16)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="graded_work", to="courses.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "graded work",
                "verbose_name_plural": "graded work",
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("bank", "question bank"),
                            ("definition", "glossary or definition"),
                            ("model", "chat model"),
                        ],
                        max_length=16,
                        verbose_name="comes from",
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(help_text="Recognises it at the next import or study.", max_length=64),
                ),
                ("file_name", models.TextField(blank=True)),
                ("category", models.TextField(blank=True, verbose_name="category")),
                ("name", models.TextField(blank=True)),
                ("content", models.JSONField(help_text="The exercise, with its key.")),
                (
                    "explanation",
                    models.TextField(
                        blank=True, help_text="Shown after the answer. Markdown.", verbose_name="explanation"
                    ),
                ),
                ("language", models.CharField(choices=[("en", "en"), ("es", "es")], max_length=8)),
                (
                    "bloom",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "remember"),
                            (2, "understand"),
                            (3, "apply"),
                            (4, "analyse"),
                            (5, "evaluate"),
                            (6, "create"),
                        ],
                        default=1,
                        verbose_name="Bloom level",
                    ),
                ),
                (
                    "own_digest",
                    models.CharField(
                        blank=True, help_text="Of the passage that it is about, if made from one.", max_length=64
                    ),
                ),
                (
                    "made_from",
                    models.JSONField(
                        default=dict, help_text="The ids of the passages it was made from, by their digests."
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("unreviewed", "not reviewed"), ("approved", "approved"), ("rejected", "rejected")],
                        default="unreviewed",
                        max_length=16,
                        verbose_name="review",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="A passage that it was made from has gone or changed.",
                        verbose_name="out of date",
                    ),
                ),
                (
                    "edited",
                    models.BooleanField(
                        default=False, help_text="A teacher changed it, so imports and studies do not."
                    ),
                ),
                ("concept_chosen", models.BooleanField(default=False, help_text="A teacher chose its concept.")),
                (
                    "concept",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="items",
                        to="knowledge.concept",
                        verbose_name="concept",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="courses.course"
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="knowledge.passage",
                    ),
                ),
            ],
            options={
                "verbose_name": "practice question",
                "verbose_name_plural": "practice questions",
            },
        ),
        migrations.CreateModel(
            name="KeptFacts",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("part", models.CharField(max_length=16)),
                ("facts", storage.fields.EncryptedTextField()),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_facts",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LearningPath",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "origin",
                    models.CharField(
                        choices=[("asked", "The student asked"), ("offered", "Offered after an alert")],
                        max_length=8,
                        verbose_name="how it began",
                    ),
                ),
                ("planned_in", models.UUIDField(help_text="The last turn that asked for it.", null=True)),
                ("language", models.CharField(choices=[("en", "en"), ("es", "es")], max_length=8)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("seen", models.BooleanField(default=False, verbose_name="seen by the student")),
                (
                    "news",
                    models.PositiveIntegerField(
                        default=0, help_text="Ticks and answers that it has yet to be adapted to."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "planned_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The time available counts from then."
                    ),
                ),
                ("adapted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(help_text="When it was put away or replaced.", null=True)),
                ("goal", storage.fields.EncryptedTextField(blank=True)),
                ("minutes_available", models.PositiveIntegerField(null=True)),
                ("reason", storage.fields.EncryptedTextField(blank=True)),
                ("changed", storage.fields.EncryptedTextField(blank=True)),
                ("diagnosis", storage.fields.EncryptedTextField(blank=True)),
                ("basis", storage.fields.EncryptedTextField(blank=True)),
                ("by_model", models.BooleanField(default=False, verbose_name="ordered by a chat model")),
                ("flow_steps", models.JSONField(default=list)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="paths", to="courses.enrolment"
                    ),
                ),
            ],
            options={
                "verbose_name": "learning path",
                "verbose_name_plural": "learning paths",
            },
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("probability", models.FloatField()),
                ("answers", models.PositiveIntegerField(default=0)),
                ("weight", models.FloatField(default=0, help_text="The answers, with an aided one counting for less.")),
                ("failures_in_a_row", models.PositiveIntegerField(default=0)),
                ("last_at", models.DateTimeField()),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="masteries", to="knowledge.concept"
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="masteries",
                        to="courses.enrolment",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "mastery",
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("conversation_id", models.UUIDField()),
                ("turn_id", models.UUIDField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("question", "Question"), ("goal", "Goal"), ("background", "Background")],
                        max_length=16,
                    ),
                ),
                ("text", storage.fields.EncryptedTextField()),
                ("vector", storage.fields.EncryptedTextField(blank=True)),
                ("embedder_name", models.TextField(blank=True)),
                ("concept_id", models.PositiveBigIntegerField(null=True)),
                ("reward", models.SmallIntegerField(default=0)),
                ("at", models.DateTimeField()),
                (
                    "document",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.document",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="courses.enrolment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PathStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("resource", models.TextField(help_text="Its key in the catalogue.")),
                ("title", models.TextField()),
                ("first_passage", models.PositiveIntegerField()),
                ("last_passage", models.PositiveIntegerField()),
                ("part", models.PositiveSmallIntegerField(default=1)),
                ("parts", models.PositiveSmallIntegerField(default=1)),
                ("minutes", models.FloatField()),
                ("causes", storage.fields.EncryptedTextField(blank=True)),
                ("reason", storage.fields.EncryptedTextField(blank=True)),
                ("is_new", models.BooleanField(default=False, help_text="The last change added it.")),
                (
                    "since",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Only later activity and answers can finish it."
                    ),
                ),
                (
                    "done_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("student", "Ticked by the student"),
                            ("moodle", "Done in Moodle"),
                            ("practice", "Shown in practice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("done_at", models.DateTimeField(null=True)),
                (
                    "concept",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="knowledge.concept",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="knowledge.document"
                    ),
                ),
                (
                    "path",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="learners.learningpath"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="PosedExercise",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("posed_by", models.UUIDField(help_text="The turn.", unique=True)),
                ("item", models.CharField(help_text="The item's evidence key.", max_length=255)),
                (
                    "concept_is_secret",
                    models.BooleanField(default=False, help_text="Its name would give the answer away."),
                ),
                ("scope", models.JSONField(default=dict, help_text="What the student is practising.")),
                ("question", storage.fields.EncryptedTextField()),
                ("aided", models.BooleanField(default=False)),
                ("posed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(default=learners.models.practice._expiry)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("answered", "Answered"),
                            ("skipped", "Skipped"),
                            ("expired", "Expired"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("closed_by", models.UUIDField(help_text="The turn.", null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("response", storage.fields.EncryptedTextField(blank=True)),
                ("correct", models.BooleanField(default=False)),
                ("mastery_before", models.FloatField(null=True)),
                ("mastery_after", models.FloatField(null=True)),
                (
                    "concept",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="knowledge.concept",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QuizQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("moodle_id", models.PositiveBigIntegerField(null=True)),
                ("fingerprint", models.CharField(max_length=64)),
                ("quiz", models.CharField(max_length=255, verbose_name="quiz")),
                ("stem", storage.fields.EncryptedTextField(blank=True, verbose_name="question")),
                ("corrected", models.BooleanField(default=False, verbose_name="set by a teacher")),
                ("mapped_with", models.TextField(blank=True)),
                (
                    "concepts",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="knowledge.concept", verbose_name="concepts"
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="quiz_questions", to="courses.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "quiz question",
                "verbose_name_plural": "quiz questions",
            },
        ),
        migrations.CreateModel(
            name="QuizReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("module_id", models.PositiveBigIntegerField()),
                ("stamp", models.CharField(max_length=64)),
                ("grade_stamp", models.CharField(blank=True, max_length=64)),
                ("read_at", models.DateTimeField()),
                ("items", models.JSONField(default=dict)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quiz_readings",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QuizzedText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="quizzed_texts", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResourceUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("module_id", models.PositiveBigIntegerField(null=True)),
                ("seconds", models.FloatField(default=0)),
                ("timed_views", models.IntegerField(default=0)),
                ("last_views", models.IntegerField(default=0)),
                ("completed", models.BooleanField(default=False)),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.document",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="resource_uses",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RiskAlert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reasons", storage.fields.EncryptedTextField()),
                ("translations", storage.fields.EncryptedTextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open alert"),
                            ("recovered", "Closed: the risk fell"),
                            ("ended", "Closed: no longer scored"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("risk", models.FloatField()),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("snoozed_until", models.DateField(null=True)),
                ("mutes_below", models.FloatField(null=True)),
                ("has_path", models.BooleanField(default=False, verbose_name="a path was prepared")),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="risk_alerts", to="courses.enrolment"
                    ),
                ),
            ],
            options={
                "verbose_name": "student at risk",
                "verbose_name_plural": "students at risk",
            },
        ),
        migrations.CreateModel(
            name="AlertAction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("message", "Opened a Moodle message"),
                            ("contact", "Made contact"),
                            ("snooze", "Snoozed"),
                            ("dismiss", "Dismissed"),
                            ("restore", "Put back on the list"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="actions", to="learners.riskalert"
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="RiskEstimate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reasons", storage.fields.EncryptedTextField()),
                ("translations", storage.fields.EncryptedTextField(blank=True)),
                ("week", models.DateField(verbose_name="week of")),
                ("risk", models.FloatField(null=True)),
                ("by_own_model", models.BooleanField(default=False, verbose_name="by the site's own model")),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="risk_estimates",
                        to="courses.enrolment",
                    ),
                ),
            ],
            options={
                "verbose_name": "weekly risk",
                "verbose_name_plural": "weekly estimates of risk",
            },
        ),
        migrations.CreateModel(
            name="RiskFit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("coefficients", models.JSONField(default=dict)),
                ("verdict", models.TextField()),
                ("tried_at", models.DateTimeField()),
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="risk_fit", to="courses.site"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SatisfactionSurvey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_open", models.BooleanField(default=False)),
                ("answers", models.PositiveIntegerField(default=0)),
                ("counts", models.JSONField(default=dict)),
                ("comments", storage.fields.EncryptedTextField(blank=True)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="satisfaction_survey",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StyleReward",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn_id", models.UUIDField(unique=True)),
                ("style", models.JSONField()),
                ("value", models.SmallIntegerField()),
                ("weight", models.FloatField()),
                ("asked_at", models.DateTimeField()),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="style_rewards",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(null=True)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("score", models.FloatField(null=True)),
                ("graded_at", models.DateTimeField(null=True)),
                (
                    "assessment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="learners.assessment",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SurveyMark",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="survey_mark",
                        serialize=False,
                        to="courses.enrolment",
                    ),
                ),
                ("answered", models.BooleanField(default=False)),
                (
                    "survey",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="learners.satisfactionsurvey",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TracingFit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "parameters",
                    models.JSONField(default=dict, help_text="Prior, learn, slip and guess, by concept id."),
                ),
                ("predictor", models.JSONField(default=dict)),
                (
                    "read_at",
                    models.DateTimeField(
                        help_text="When it read the evidence; empty once some is withdrawn.", null=True
                    ),
                ),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tracing_fit", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UnitCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("unit", models.PositiveSmallIntegerField(null=True)),
                ("title", models.CharField(max_length=255, verbose_name="title")),
                ("before_opens_at", models.DateTimeField(blank=True, null=True, verbose_name="opens")),
                ("before_closes_at", models.DateTimeField(blank=True, null=True, verbose_name="closes")),
                ("after_opens_at", models.DateTimeField(blank=True, null=True, verbose_name="opens")),
                ("after_closes_at", models.DateTimeField(blank=True, null=True, verbose_name="closes")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="unit_checks", to="courses.course"
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("unit"), nulls_last=True)],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "phase",
                    models.CharField(
                        choices=[("before", "Before the unit"), ("after", "After the unit")], max_length=8
                    ),
                ),
                ("declined", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                ("answers", storage.fields.EncryptedTextField(blank=True)),
                ("scores", models.JSONField(default=dict)),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="courses.enrolment",
                    ),
                ),
                (
                    "unit_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sittings", to="learners.unitcheck"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CheckQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("content", models.JSONField(help_text="The exercise, with its key.")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="learners.item"
                    ),
                ),
                (
                    "unit_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="learners.unitcheck"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="XapiActivity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "iri",
                    models.CharField(
                        help_text="As the statements give it, in `object.id`.",
                        max_length=500,
                        verbose_name="activity id",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("by_teacher", models.BooleanField(default=False, editable=False, verbose_name="set by a teacher")),
                (
                    "concepts",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="knowledge.concept", verbose_name="concepts"
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="xapi_activities",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "verbose_name": "xAPI activity",
                "verbose_name_plural": "xAPI activities",
            },
        ),
        migrations.CreateModel(
            name="XapiCredential",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="Who sends with it, such as “Chemistry VR lab”.", max_length=100, verbose_name="name"
                    ),
                ),
                (
                    "mail_domain",
                    models.CharField(
                        blank=True,
                        help_text="If it names students by e-mail: with uni.example here, ana@uni.example is the user ana.",
                        max_length=253,
                        validators=[django.core.validators.DomainNameValidator()],
                        verbose_name="e-mail domain",
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=32, unique=True, verbose_name="key")),
                ("digest", models.CharField(editable=False, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("used_at", models.DateTimeField(editable=False, null=True, verbose_name="last used")),
                ("revoked", models.BooleanField(default=False, editable=False, verbose_name="revoked")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="xapi_credentials",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "verbose_name": "xAPI credential",
                "verbose_name_plural": "xAPI credentials",
            },
        ),
        migrations.CreateModel(
            name="XapiStatement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("statement_id", models.UUIDField()),
                (
                    "digest",
                    models.CharField(
                        help_text="Tells a repeat from another statement with the same id.", max_length=64
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="xapi_statements",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="XapiVoiding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("statement_id", models.UUIDField()),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="xapi_voidings",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ActivityEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("view", "View"), ("forum", "Forum"), ("other", "Other"), ("completed", "Completed")],
                        max_length=16,
                    ),
                ),
                ("module_id", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="knowledge.document",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="activity_events",
                        to="courses.enrolment",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["enrolment", "at"], name="activity_by_time")],
            },
        ),
        migrations.AddConstraint(
            model_name="assessment",
            constraint=models.UniqueConstraint(fields=("course", "module_id"), name="one_assessment_per_module"),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["enrolment", "changed_at"], name="new_evidence"),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(
                models.F("enrolment"), models.F("source"), models.F("key"), name="evidence_counts_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="gradedwork",
            constraint=models.UniqueConstraint(fields=("course", "module_id"), name="one_graded_work_per_module"),
        ),
        migrations.AddConstraint(
            model_name="keptfacts",
            constraint=models.UniqueConstraint(fields=("enrolment", "part"), name="one_row_per_part_of_records"),
        ),
        migrations.AddConstraint(
            model_name="learningpath",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("enrolment",), name="one_current_path"
            ),
        ),
        migrations.AddConstraint(
            model_name="mastery",
            constraint=models.UniqueConstraint(
                models.F("enrolment"), models.F("concept"), name="one_mastery_per_concept"
            ),
        ),
        migrations.AddIndex(
            model_name="posedexercise",
            index=models.Index(fields=["enrolment", "posed_at"], name="exercises_of_a_student"),
        ),
        migrations.AddConstraint(
            model_name="quizquestion",
            constraint=models.UniqueConstraint(fields=("course", "moodle_id"), name="one_quiz_question_per_entry"),
        ),
        migrations.AddConstraint(
            model_name="quizreading",
            constraint=models.UniqueConstraint(fields=("enrolment", "module_id"), name="one_reading_per_quiz"),
        ),
        migrations.AddConstraint(
            model_name="quizzedtext",
            constraint=models.UniqueConstraint(models.F("course"), models.F("digest"), name="one_quizzing_per_text"),
        ),
        migrations.AddConstraint(
            model_name="resourceuse",
            constraint=models.UniqueConstraint(fields=("enrolment", "module_id"), name="one_use_per_module"),
        ),
        migrations.AddConstraint(
            model_name="resourceuse",
            constraint=models.UniqueConstraint(fields=("enrolment", "document"), name="one_use_per_document"),
        ),
        migrations.AddConstraint(
            model_name="riskalert",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")), fields=("enrolment",), name="one_open_alert"
            ),
        ),
        migrations.AddConstraint(
            model_name="riskestimate",
            constraint=models.UniqueConstraint(fields=("enrolment", "week"), name="one_estimate_a_week"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("enrolment", "assessment"), name="one_submission_per_work"),
        ),
        migrations.AddConstraint(
            model_name="unitcheck",
            constraint=models.UniqueConstraint(fields=("course", "unit"), name="one_check_per_unit"),
        ),
        migrations.AddConstraint(
            model_name="unitcheck",
            constraint=models.UniqueConstraint(
                condition=models.Q(("unit", None)), fields=("course",), name="one_whole_course_check"
            ),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(
                models.F("enrolment"), models.F("unit_check"), models.F("phase"), name="one_sitting_per_check"
            ),
        ),
        migrations.AddConstraint(
            model_name="xapiactivity",
            constraint=models.UniqueConstraint(fields=("course", "iri"), name="one_activity_per_iri"),
        ),
        migrations.AddIndex(
            model_name="xapistatement",
            index=models.Index(fields=["enrolment", "at"], name="recent_statements"),
        ),
        migrations.AddConstraint(
            model_name="xapistatement",
            constraint=models.UniqueConstraint(
                models.F("course"), models.F("statement_id"), name="a_statement_counts_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="xapivoiding",
            constraint=models.UniqueConstraint(
                models.F("course"), models.F("statement_id"), name="one_voiding_per_statement"
            ),
        ),
    ]
