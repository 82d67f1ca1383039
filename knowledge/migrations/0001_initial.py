import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(help_text="Where it came from. Ingesting the same key again replaces it.")),
                ("name", models.TextField(verbose_name="file")),
                ("title", models.TextField(verbose_name="title")),
                ("url", models.TextField(blank=True)),
                ("audience", models.CharField(default="everyone", max_length=100)),
                ("language", models.CharField(choices=[("en", "en"), ("es", "es")], max_length=8)),
                (
                    "digest",
                    models.CharField(help_text="Of its passages, to tell whether they have changed.", max_length=64),
                ),
                (
                    "embedder_name",
                    models.TextField(blank=True, help_text="The model that made its vectors, if it has any."),
                ),
                (
                    "revision",
                    models.CharField(
                        help_text="New at every write, so that each process reloads its index.", max_length=16
                    ),
                ),
                (
                    "stamp",
                    models.CharField(blank=True, help_text="Which version of a synced item this is.", max_length=64),
                ),
                (
                    "position",
                    models.PositiveIntegerField(default=0, help_text="Its place in the course. Equals go by key."),
                ),
                (
                    "unit",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty: its title or file name tells.", null=True
                    ),
                ),
                (
                    "in_outline",
                    models.BooleanField(default=True, help_text="Whether its title names a topic of the course."),
                ),
                (
                    "authority",
                    models.CharField(
                        choices=[
                            ("correction", "A teacher’s correction"),
                            ("teacher", "The teachers’ own material"),
                            ("textbook", "The course’s textbook"),
                            ("open", "An open textbook"),
                            ("web", "From the web"),
                        ],
                        default="teacher",
                        help_text="When two sources disagree, the tutor trusts the one that is higher in this list.",
                        max_length=16,
                        verbose_name="authority",
                    ),
                ),
                (
                    "author",
                    models.CharField(
                        blank=True,
                        help_text="Such as “Ruiz, Ana; Wei, Li”, for citations.",
                        max_length=255,
                        verbose_name="author",
                    ),
                ),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Of publication, for citations.", null=True, verbose_name="year"
                    ),
                ),
                (
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="text last changed"),
                ),
                ("omissions", models.TextField(blank=True, help_text="The parts that were left out, one a line.")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="courses.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "file",
                "verbose_name_plural": "files",
            },
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="Its first name, without case, accents, articles or plurals.", max_length=255
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("aliases", models.JSONField(default=list, help_text="Its other names, such as an acronym.")),
                ("language", models.CharField(choices=[("en", "en"), ("es", "es")], max_length=8)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("code", "the material’s wording"),
                            ("model", "a chat model"),
                            ("teacher", "a teacher"),
                        ],
                        default="code",
                        max_length=8,
                        verbose_name="found by",
                    ),
                ),
                ("renamed", models.BooleanField(default=False, help_text="A teacher chose its name.")),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Keeps it from students, search and practice.", verbose_name="removed"
                    ),
                ),
                ("centrality", models.FloatField(default=0, help_text="From 0, a passing term, to 1, a main topic.")),
                (
                    "core",
                    models.BooleanField(
                        default=False,
                        help_text="A topic worth tracking, rather than a minor term.",
                        verbose_name="main topic",
                    ),
                ),
                (
                    "embedder_name",
                    models.TextField(blank=True, help_text="The model that made its name's vector, if it has one."),
                ),
                ("vector", models.BinaryField(default=b"", help_text="Little-endian 32-bit floats.")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="concepts", to="courses.course"
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged",
                        to="knowledge.concept",
                    ),
                ),
            ],
            options={
                "verbose_name": "concept",
                "verbose_name_plural": "concepts",
            },
        ),
        migrations.CreateModel(
            name="ConceptGraph",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "revision",
                    models.CharField(help_text="New at every write, so that each process reloads it.", max_length=16),
                ),
                ("built_from", models.CharField(help_text="A digest of what the last build read.", max_length=64)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="graph", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Original",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="original",
                        serialize=False,
                        to="knowledge.document",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="ClaimScan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stamp",
                    models.CharField(
                        help_text="Of the document and the rules that its claims were read by.", max_length=64
                    ),
                ),
                ("embedder_name", models.TextField(blank=True)),
                (
                    "similarity",
                    models.FloatField(
                        help_text="The threshold they were compared at; empty until they are.", null=True
                    ),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claim_scan", to="knowledge.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exclusions", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("headings", models.JSONField(default=list, help_text="The headings above it, outermost first.")),
                ("locator", models.TextField(blank=True)),
                (
                    "anchor",
                    models.TextField(
                        blank=True, help_text="The URL fragment that opens its file there, such as page=3."
                    ),
                ),
                ("term", models.TextField(blank=True, help_text="What it defines, if it is a glossary's entry.")),
                (
                    "stressed",
                    models.JSONField(default=list, help_text="Its phrases in bold or italics, which may be terms."),
                ),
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
                        default=2,
                        verbose_name="Bloom level",
                    ),
                ),
                ("text", models.TextField()),
                (
                    "older_sentences",
                    models.JSONField(
                        default=dict,
                        help_text="When those that earlier versions of its document had first appeared, by digest.",
                    ),
                ),
                ("vector", models.BinaryField(help_text="Little-endian 32-bit floats.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="knowledge.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("defines", models.BooleanField(default=False)),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="knowledge.concept"
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="knowledge.passage"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "relation",
                    models.CharField(
                        choices=[
                            ("prerequisite_of", "is needed for"),
                            ("expands_on", "expands on"),
                            ("solved_with", "is solved with"),
                            ("related", "is related to"),
                        ],
                        max_length=16,
                        verbose_name="link",
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("code", "the material’s wording"),
                            ("model", "a chat model"),
                            ("teacher", "a teacher"),
                        ],
                        default="code",
                        max_length=8,
                        verbose_name="found by",
                    ),
                ),
                (
                    "evidence",
                    models.TextField(
                        blank=True,
                        help_text="The sentence or heading that shows it, or a teacher’s reason.",
                        verbose_name="evidence",
                    ),
                ),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="By a teacher. The row keeps a rebuild from restoring it."
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="edges", to="courses.course"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edges_out",
                        to="knowledge.concept",
                        verbose_name="concept",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edges_in",
                        to="knowledge.concept",
                        verbose_name="other concept",
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.passage",
                    ),
                ),
            ],
            options={
                "verbose_name": "concept link",
                "verbose_name_plural": "concept links",
            },
        ),
        migrations.AddField(
            model_name="concept",
            name="introduction",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="knowledge.passage",
            ),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sentence", models.TextField()),
                (
                    "text",
                    models.TextField(
                        help_text="The part of the sentence that is compared, with any subject it leaves unsaid."
                    ),
                ),
                ("concepts", models.JSONField()),
                ("marks", models.JSONField(help_text="What it could clash on, such as a date.")),
                (
                    "among_examples",
                    models.BooleanField(default=False, help_text="Whether its document works through examples."),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="knowledge.passage"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PassageQuestions",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(help_text="Of the passage's text.", max_length=64)),
                (
                    "writer",
                    models.CharField(
                        blank=True, help_text="The chat model that wrote them, unless code did.", max_length=255
                    ),
                ),
                ("questions", models.JSONField(help_text="A list of {text, answer}.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passage_questions",
                        to="knowledge.document",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "passage questions",
            },
        ),
        migrations.CreateModel(
            name="QualityCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("retrieval", models.JSONField()),
                ("answers", models.JSONField(help_text="Empty if the chat model failed.", null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="quality_checks", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Refusal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("stamp", models.CharField(max_length=64)),
                ("cause", models.TextField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="refusals", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("model_contradiction", models.FloatField(blank=True, null=True)),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "upheld",
                    models.CharField(
                        blank=True, help_text="The digest of the claim that a teacher chose.", max_length=64
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rulings", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Conflict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("similarity", models.FloatField()),
                ("contradiction", models.FloatField(help_text="By code alone.")),
                (
                    "clash",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("number", "number"),
                            ("date", "date"),
                            ("negation", "negation"),
                            ("opposite", "opposite"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="knowledge.claim"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="knowledge.claim"
                    ),
                ),
                (
                    "ruling",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="conflicts", to="knowledge.ruling"
                    ),
                ),
            ],
            options={
                "verbose_name": "conflict between sources",
                "verbose_name_plural": "conflicting sources",
            },
        ),
        migrations.CreateModel(
            name="Survey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("proposal", models.JSONField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="surveys", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(help_text="Of its document.")),
                ("name", models.TextField()),
                ("audience", models.CharField(max_length=100)),
                (
                    "authority",
                    models.CharField(
                        choices=[
                            ("correction", "A teacher’s correction"),
                            ("teacher", "The teachers’ own material"),
                            ("textbook", "The course’s textbook"),
                            ("open", "An open textbook"),
                            ("web", "From the web"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting to be read"),
                            ("reading", "Being read"),
                            ("ready", "Ready"),
                            ("failed", "Could not be read"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.TextField(blank=True, help_text="Reads well after its name.")),
                ("data", models.BinaryField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["course", "name", "digest"], name="documents_by_name"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(models.F("course"), models.F("key"), name="one_document_per_key"),
        ),
        migrations.AddConstraint(
            model_name="exclusion",
            constraint=models.UniqueConstraint(models.F("course"), models.F("key"), name="one_exclusion_per_key"),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(
                models.F("document"), models.F("position"), name="one_passage_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="mention",
            constraint=models.UniqueConstraint(
                models.F("concept"), models.F("passage"), name="one_mention_per_passage"
            ),
        ),
        migrations.AddConstraint(
            model_name="edge",
            constraint=models.UniqueConstraint(models.F("source"), models.F("target"), name="one_edge_per_pair"),
        ),
        migrations.AddConstraint(
            model_name="edge",
            constraint=models.CheckConstraint(
                condition=models.Q(("source", models.F("target")), _negated=True), name="no_edge_to_itself"
            ),
        ),
        migrations.AddConstraint(
            model_name="concept",
            constraint=models.UniqueConstraint(models.F("course"), models.F("key"), name="one_concept_per_key"),
        ),
        migrations.AddConstraint(
            model_name="passagequestions",
            constraint=models.UniqueConstraint(
                models.F("document"), models.F("digest"), name="one_set_of_questions_per_text"
            ),
        ),
        migrations.AddConstraint(
            model_name="refusal",
            constraint=models.UniqueConstraint(models.F("course"), models.F("key"), name="one_refusal_per_key"),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(models.F("course"), models.F("key"), name="one_ruling_per_pair"),
        ),
        migrations.AddConstraint(
            model_name="conflict",
            constraint=models.UniqueConstraint(models.F("first"), models.F("second"), name="one_conflict_per_pair"),
        ),
        migrations.AddConstraint(
            model_name="survey",
            constraint=models.UniqueConstraint(models.F("course"), models.F("digest"), name="one_survey_per_text"),
        ),
        migrations.AddConstraint(
            model_name="upload",
            constraint=models.UniqueConstraint(models.F("course"), models.F("name"), name="one_upload_per_name"),
        ),
    ]
