import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import courses.models.site
import orchestrator.models.webhooks
import storage.fields
import storage.leases


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("knowledge", "0001_initial"),
        ("learners", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("place", models.PositiveSmallIntegerField(default=0)),
                ("name", storage.fields.EncryptedTextField()),
                ("media_type", models.CharField(default="text/plain", max_length=100)),
                ("size", models.PositiveIntegerField(default=0, verbose_name="bytes stored")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attachments", to="courses.enrolment"
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="AttachmentContent",
            fields=[
                (
                    "attachment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="content",
                        serialize=False,
                        to="orchestrator.attachment",
                    ),
                ),
                (
                    "read_by",
                    models.CharField(
                        blank=True, choices=[("parser", "Parser"), ("vision", "Vision"), ("ocr", "Ocr")], max_length=8
                    ),
                ),
                ("has_gaps", models.BooleanField(default=False)),
                ("text", storage.fields.EncryptedTextField(blank=True)),
                ("data", storage.fields.EncryptedBinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("turn_count", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("title", storage.fields.EncryptedTextField(blank=True)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.TextField()),
                ("answer", models.TextField()),
                ("changed_on", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="courses.course"
                    ),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="correction", to="knowledge.document"
                    ),
                ),
            ],
            options={
                "ordering": ["-changed_on", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="EmailChoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", storage.fields.EncryptedTextField(blank=True)),
                ("wants_digest", models.BooleanField(default=True)),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="email_choice", to="courses.person"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Handoff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("last_turn", models.PositiveIntegerField(default=0, verbose_name="number of the last turn shared")),
                ("note", storage.fields.EncryptedTextField(blank=True)),
                ("wellbeing", models.BooleanField(default=False, verbose_name="signs of self-harm in the note")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="consented at")),
                ("consent_version", models.PositiveSmallIntegerField(default=2)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handoffs",
                        to="orchestrator.conversation",
                    ),
                ),
                (
                    "item",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="handoff",
                        to="courses.inboxitem",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Inheritance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source_code", models.CharField(max_length=100)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="inheritance", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OutboxItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=storage.leases.one_lease_from_now, null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reply_notification", "Moodle notification of a teacher's reply"),
                            ("staff_email", "E-mail to staff"),
                            ("webhook", "Webhook"),
                        ],
                        max_length=32,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(blank=True)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outbox", to="courses.site"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PluginSwitch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plugin_switch", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StaffEmail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("wellbeing", "Wellbeing"),
                            ("handoff", "Handoff"),
                            ("digest", "Digest"),
                            ("spending", "Spending"),
                        ],
                        max_length=16,
                    ),
                ),
                ("week", models.DateField(null=True)),
                ("send_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "outbox",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="email",
                        to="orchestrator.outboxitem",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="emails", to="courses.enrolment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TeacherReply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", storage.fields.EncryptedTextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="courses.person"
                    ),
                ),
                (
                    "handoff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="replies", to="orchestrator.handoff"
                    ),
                ),
                (
                    "notification",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reply",
                        to="orchestrator.outboxitem",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ended_at", models.DateTimeField()),
                ("report", models.JSONField()),
                ("is_current", models.BooleanField(default=True)),
                ("was_reset", models.BooleanField(default=False)),
                ("kept_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("erased_at", models.DateTimeField(null=True)),
                ("leavers", models.JSONField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="terms", to="courses.course"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ToolUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_message", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tool_uses",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=storage.leases.one_lease_from_now, null=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("idempotency_key", models.CharField(blank=True, max_length=64)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("holds_budget", models.BooleanField(default=False)),
                ("last_event", models.PositiveIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reading", "Reading"),
                            ("searching", "Searching"),
                            ("moodle", "Moodle"),
                            ("tools", "Tools"),
                            ("writing", "Writing"),
                            ("reviewing", "Reviewing"),
                        ],
                        max_length=16,
                    ),
                ),
                ("message", storage.fields.EncryptedTextField()),
                ("page", storage.fields.EncryptedTextField(blank=True)),
                ("topic", storage.fields.EncryptedTextField(blank=True)),
                ("query", storage.fields.EncryptedTextField(blank=True)),
                ("reply", storage.fields.EncryptedTextField(blank=True)),
                ("citations", storage.fields.EncryptedTextField(blank=True)),
                ("controls", storage.fields.EncryptedTextField(blank=True)),
                ("practice", storage.fields.EncryptedTextField(blank=True)),
                ("wellbeing", models.BooleanField(default=False, verbose_name="signs of self-harm")),
                ("language", models.CharField(blank=True, max_length=8)),
                ("follow_up", models.BooleanField(default=False)),
                (
                    "intent",
                    models.CharField(
                        blank=True,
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
                        blank=True,
                        choices=[("basic", "basic"), ("intermediate", "intermediate"), ("advanced", "advanced")],
                        max_length=16,
                    ),
                ),
                (
                    "sentiment",
                    models.CharField(
                        blank=True,
                        choices=[("negative", "negative"), ("neutral", "neutral"), ("positive", "positive")],
                        max_length=16,
                    ),
                ),
                (
                    "mastery",
                    models.FloatField(
                        help_text="Of that concept at the time, if there was enough evidence.", null=True
                    ),
                ),
                ("bloom", models.PositiveSmallIntegerField(null=True, verbose_name="Bloom level")),
                (
                    "scaffold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("direct", "direct"),
                            ("worked", "worked"),
                            ("hints", "hints"),
                            ("socratic", "socratic"),
                            ("challenge", "challenge"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "help_level",
                    models.CharField(
                        blank=True,
                        choices=[("hints", "hints"), ("steps", "steps"), ("full", "full")],
                        max_length=8,
                        verbose_name="help on graded work",
                    ),
                ),
                ("style", models.JSONField(default=dict, verbose_name="preferences applied")),
                ("urgency", models.FloatField(null=True)),
                ("strategy", models.CharField(blank=True, max_length=32)),
                (
                    "basis",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rule", "rule"),
                            ("teacher", "teacher"),
                            ("policy", "policy"),
                            ("trial", "trial"),
                            ("control", "control"),
                            ("heuristic", "heuristic"),
                            ("model", "model"),
                            ("fallback", "fallback"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=255)),
                ("probability", models.FloatField(null=True, verbose_name="probability of the choice")),
                ("heuristic_strategy", models.CharField(blank=True, max_length=32)),
                ("heuristic_probability", models.FloatField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("taught", "Taught by the chosen strategy"),
                            ("partial", "Taught by one agent of a pair"),
                            ("quoted", "Answered without a chat model"),
                            ("not_covered", "Not covered by the material"),
                            ("outside", "Answered from general knowledge, with a label"),
                            ("rule", "Answered by rule"),
                            ("support", "Given the support contacts"),
                            ("withheld", "Withheld by the review"),
                            ("filtered", "Refused by the provider's filter"),
                            ("failed", "Failed"),
                            ("stopped", "Stopped by the student after some of it was shown"),
                        ],
                        max_length=16,
                    ),
                ),
                ("model", models.CharField(blank=True, max_length=255)),
                ("prompt_version", models.CharField(blank=True, max_length=64)),
                (
                    "complaint",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("wrong", "Seems wrong"),
                            ("unclear", "Hard to follow"),
                            ("off_topic", "Not what was asked"),
                            ("too_long", "Too long"),
                            ("repeated", "Repeats itself"),
                        ],
                        max_length=16,
                    ),
                ),
                ("comment", storage.fields.EncryptedTextField(blank=True)),
                ("corrected", models.BooleanField(default=False)),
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
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="orchestrator.conversation",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="courses.enrolment",
                    ),
                ),
                (
                    "exercise",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="learners.posedexercise",
                    ),
                ),
                (
                    "graded_work",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="learners.gradedwork",
                    ),
                ),
                (
                    "path",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="learners.learningpath",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("flow", models.CharField(max_length=32)),
                ("attempt", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Under way"),
                            ("done", "Completed"),
                            ("failed", "Failed"),
                            ("cancelled", "Stopped"),
                            ("abandoned", "Interrupted"),
                        ],
                        default="running",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="started")),
                ("duration_ms", models.PositiveIntegerField(null=True)),
                ("model_calls", models.PositiveSmallIntegerField(default=0)),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("steps", models.JSONField(default=list)),
                ("contents", storage.fields.EncryptedTextField(blank=True)),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="orchestrator.turn"
                    ),
                ),
            ],
            options={
                "verbose_name": "run",
                "verbose_name_plural": "runs",
                "permissions": [("view_run_contents", "Can view each node's input and output")],
            },
        ),
        migrations.AddField(
            model_name="attachment",
            name="last_used_in",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="orchestrator.turn"
            ),
        ),
        migrations.AddField(
            model_name="attachment",
            name="turn",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attachments",
                to="orchestrator.turn",
            ),
        ),
        migrations.CreateModel(
            name="TurnEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("started", "Started"),
                            ("paragraph", "Paragraph"),
                            ("reset", "Reset"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", storage.fields.EncryptedTextField(blank=True)),
                (
                    "turn",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="orchestrator.turn",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WaitingChoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("document", "Document"), ("quiz", "Quiz"), ("work", "Work")], max_length=8
                    ),
                ),
                ("name", models.TextField()),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("values", models.JSONField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="waiting_choices", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "address",
                    storage.fields.EncryptedTextField(
                        validators=[orchestrator.models.webhooks.validate_address], verbose_name="address"
                    ),
                ),
                ("events", models.JSONField(default=list, verbose_name="events")),
                ("active", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "secret",
                    storage.fields.EncryptedTextField(default=courses.models.site.new_webhook_secret, editable=False),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="courses.site",
                        verbose_name="site",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook",
                "verbose_name_plural": "webhooks",
            },
        ),
        migrations.CreateModel(
            name="WebhookDelivery",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("handoff.created", "A student asks their teacher"),
                            ("alert.wellbeing", "A wellbeing flag is raised"),
                            ("alert.risk", "A student is found to be at risk"),
                            ("webhook.test", "Test"),
                        ],
                        max_length=32,
                    ),
                ),
                ("body", models.TextField()),
                (
                    "outbox",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="delivery",
                        to="orchestrator.outboxitem",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="orchestrator.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=storage.leases.one_lease_from_now, null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sync", "Read from Moodle"),
                            ("activity", "Read new activity from Moodle"),
                            ("study", "Study the material"),
                            ("tracing", "Fit the mastery model"),
                            ("risk", "Estimate risk"),
                            ("uploads", "Read uploaded files"),
                            ("quality", "Check the quality"),
                            ("term", "Close the term"),
                            ("tools", "Discover tools"),
                            ("retention", "Delete expired data"),
                        ],
                        max_length=16,
                    ),
                ),
                ("again", models.BooleanField(default=False, verbose_name="asked for again since it started")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("result", models.TextField(blank=True)),
                ("steps", models.JSONField(default=list)),
                ("contents", storage.fields.EncryptedTextField(blank=True)),
                ("keeps_contents", models.BooleanField(default=True, editable=False)),
                (
                    "course",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="courses.course"
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="courses.site"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="open_jobs")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ("queued", "running"))),
                        fields=("course", "kind"),
                        name="one_open_job_per_course",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("course__isnull", True), ("status__in", ("queued", "running"))),
                        fields=("site", "kind"),
                        name="one_open_job_per_site",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="outboxitem",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="open_outbox"),
        ),
        migrations.AddConstraint(
            model_name="staffemail",
            constraint=models.UniqueConstraint(fields=("post", "week"), name="one_digest_a_week"),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("course",), name="one_current_term"
            ),
        ),
        migrations.AddIndex(
            model_name="tooluse",
            index=models.Index(fields=["enrolment", "created_at"], name="tool_uses_in_order"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(fields=["enrolment", "created_at"], name="turns_for_quota"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="open_turns"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("conversation", "number"), name="one_turn_per_number"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key", ""), _negated=True),
                fields=("enrolment", "idempotency_key"),
                name="one_turn_per_idempotency_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="turnevent",
            constraint=models.UniqueConstraint(fields=("turn", "number"), name="one_event_per_number"),
        ),
    ]
