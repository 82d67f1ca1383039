import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import domain.authority
import storage.fields
import toolbox.trust


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("number", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("course_number", models.PositiveBigIntegerField()),
                ("enrolment_number", models.PositiveBigIntegerField(db_index=True)),
                ("tool", models.CharField(max_length=255)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("read", "Read"),
                            ("refused", "Refused"),
                            ("consented", "Consent given"),
                            ("withdrew", "Consent withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("channel", models.CharField(choices=[("chat", "Chat"), ("mcp", "Another assistant")], max_length=8)),
                ("digest", models.CharField(max_length=64)),
            ],
            options={
                "verbose_name": "access to learner data",
                "verbose_name_plural": "accesses to learner data",
            },
        ),
        migrations.CreateModel(
            name="AuditHead",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("last_number", models.PositiveBigIntegerField(default=0)),
                ("last_digest", models.CharField(blank=True, max_length=64)),
                ("pruned_number", models.PositiveBigIntegerField(default=0)),
                ("pruned_digest", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="ToolServer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("address", storage.fields.EncryptedTextField(blank=True, verbose_name="address")),
                ("token", storage.fields.EncryptedTextField(blank=True, verbose_name="bearer token")),
                (
                    "trust",
                    models.CharField(
                        choices=[("A", "A: public content"), ("B", "B: computation"), ("C", "C: learner data")],
                        default=toolbox.trust.Trust["PUBLIC"],
                        max_length=1,
                        verbose_name="level of trust",
                    ),
                ),
                (
                    "authority",
                    models.CharField(
                        choices=[
                            ("textbook", "The course’s textbook"),
                            ("open", "An open textbook"),
                            ("web", "From the web"),
                        ],
                        default=domain.authority.Authority["WEB"],
                        max_length=16,
                        verbose_name="authority",
                    ),
                ),
                (
                    "cache_minutes",
                    models.PositiveIntegerField(default=60, verbose_name="minutes to keep a public result"),
                ),
                (
                    "timeout_seconds",
                    models.FloatField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(0.5),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="seconds to wait",
                    ),
                ),
                (
                    "identity_argument",
                    models.CharField(default="student", max_length=64, verbose_name="argument that names the student"),
                ),
                ("active", models.BooleanField(default=True, verbose_name="switched on")),
                ("checked_at", models.DateTimeField(editable=False, null=True)),
                ("problem", models.CharField(blank=True, editable=False, max_length=32)),
                ("courses", models.ManyToManyField(blank=True, related_name="tool_servers", to="courses.course")),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tool_servers",
                        to="courses.site",
                        verbose_name="site",
                    ),
                ),
            ],
            options={
                "verbose_name": "tool server",
                "verbose_name_plural": "tool servers",
            },
        ),
        migrations.CreateModel(
            name="ToolConsent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tool_consents",
                        to="courses.enrolment",
                    ),
                ),
                (
                    "server",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="consents", to="toolbox.toolserver"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tool",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=128)),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("schema", models.JSONField()),
                ("guide", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("approved_digest", models.CharField(blank=True, max_length=64)),
                ("vectors", models.BinaryField(default=b"")),
                ("embedder_name", models.CharField(blank=True, max_length=255)),
                (
                    "server",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tools", to="toolbox.toolserver"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="toolserver",
            constraint=models.UniqueConstraint(fields=("site", "name"), name="one_tool_server_a_name"),
        ),
        migrations.AddConstraint(
            model_name="toolconsent",
            constraint=models.UniqueConstraint(fields=("enrolment", "server"), name="one_consent_a_server"),
        ),
        migrations.AddConstraint(
            model_name="tool",
            constraint=models.UniqueConstraint(fields=("server", "name"), name="one_tool_a_name"),
        ),
    ]
