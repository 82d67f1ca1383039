import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import rl.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="policy",
                        serialize=False,
                        to="courses.course",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("heuristic", "heuristic"), ("greedy", "greedy"), ("adaptive", "adaptive")],
                        default=rl.models.default_mode,
                        max_length=16,
                    ),
                ),
                (
                    "trial_cap",
                    models.PositiveSmallIntegerField(
                        default=100, validators=[django.core.validators.MaxValueValidator(100)]
                    ),
                ),
                ("frozen", models.BooleanField(default=False)),
                ("shares_evidence", models.BooleanField(default=True)),
                ("pins", models.JSONField(blank=True, default=dict)),
                ("bans", models.JSONField(blank=True, default=list)),
                (
                    "gate_feedback",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                (
                    "gate_margin",
                    models.FloatField(
                        default=0.1,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(2),
                        ],
                    ),
                ),
                ("voices", models.JSONField(default=dict, editable=False)),
                ("watched_since", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("reactions_watched", models.PositiveIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name_plural": "policies",
                "ordering": ["course__code"],
            },
        ),
        migrations.CreateModel(
            name="PolicyChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("author", models.CharField(blank=True, max_length=150)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("mode", "mode"),
                            ("freeze", "freeze"),
                            ("unfreeze", "unfreeze"),
                            ("setting", "setting"),
                            ("pin", "pin"),
                            ("unpin", "unpin"),
                            ("ban", "ban"),
                            ("allow", "allow"),
                            ("snapshot", "snapshot"),
                            ("restore", "restore"),
                            ("reset", "reset"),
                            ("age", "age"),
                            ("guard", "guard"),
                        ],
                        max_length=16,
                    ),
                ),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="policy_changes", to="courses.course"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="QValue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "intent",
                    models.CharField(
                        choices=[
                            ("conceptual", "conceptual"),
                            ("procedural", "procedural"),
                            ("review", "review"),
                            ("motivational", "motivational"),
                            ("administrative", "administrative"),
                            ("social", "social"),
                            ("followup", "followup"),
                            ("practice", "practice"),
                            ("plan", "plan"),
                        ],
                        max_length=16,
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
                    "sentiment",
                    models.CharField(
                        choices=[("negative", "negative"), ("neutral", "neutral"), ("positive", "positive")],
                        max_length=16,
                    ),
                ),
                ("strategy", models.CharField(max_length=32)),
                ("counts", models.JSONField(default=list)),
                ("positive", models.PositiveIntegerField(default=0, verbose_name="+1")),
                ("neutral", models.PositiveIntegerField(default=0, verbose_name="0")),
                ("negative", models.PositiveIntegerField(default=0, verbose_name="−1")),
                ("q", models.FloatField(default=0, verbose_name="Q")),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="q_values",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "verbose_name": "Q-value",
                "verbose_name_plural": "Q-table",
            },
        ),
        migrations.CreateModel(
            name="Reward",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn_id", models.UUIDField(unique=True)),
                ("value", models.SmallIntegerField(choices=[(1, "+1"), (0, "0"), (-1, "−1")])),
                (
                    "source",
                    models.PositiveSmallIntegerField(choices=[(10, "Keywords"), (20, "Thumbs"), (30, "Practice")]),
                ),
                ("model", models.CharField(blank=True, max_length=255)),
                ("prompt_version", models.CharField(blank=True, max_length=64)),
                (
                    "got_heuristic",
                    models.BooleanField(default=False, verbose_name="the turn got the heuristic's strategy"),
                ),
                (
                    "heuristic_probability",
                    models.FloatField(
                        help_text="Empty if no lots were drawn.", null=True, verbose_name="the chance of that"
                    ),
                ),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cell",
                    models.ForeignKey(
                        help_text="Empty if it does not count in the table.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rewards",
                        to="rl.qvalue",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rewards",
                        to="courses.course",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rewards",
                        to="courses.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SharedEvidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "intent",
                    models.CharField(
                        choices=[
                            ("conceptual", "conceptual"),
                            ("procedural", "procedural"),
                            ("review", "review"),
                            ("motivational", "motivational"),
                            ("administrative", "administrative"),
                            ("social", "social"),
                            ("followup", "followup"),
                            ("practice", "practice"),
                            ("plan", "plan"),
                        ],
                        max_length=16,
                    ),
                ),
                ("figures", models.JSONField(default=dict)),
                ("held", models.JSONField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.course"
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.site"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("note", models.CharField(blank=True, max_length=200)),
                ("author", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reactions", models.PositiveIntegerField()),
                ("cells", models.JSONField()),
                ("voices", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="policy_snapshots",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="qvalue",
            constraint=models.UniqueConstraint(
                fields=("course", "intent", "level", "sentiment", "strategy"), name="one_q_value"
            ),
        ),
        migrations.AddIndex(
            model_name="reward",
            index=models.Index(fields=["course", "answered_at"], name="rewards_by_course"),
        ),
        migrations.AddIndex(
            model_name="reward",
            index=models.Index(fields=["student", "value", "cell"], name="rewards_by_student"),
        ),
        migrations.AddConstraint(
            model_name="sharedevidence",
            constraint=models.UniqueConstraint(fields=("course", "intent"), name="one_loan_per_intent"),
        ),
        migrations.AddConstraint(
            model_name="sharedevidence",
            constraint=models.UniqueConstraint(
                condition=models.Q(("course__isnull", True)), fields=("site", "intent"), name="one_pool_per_intent"
            ),
        ),
    ]
