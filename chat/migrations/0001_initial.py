import django.db.models.deletion
from django.db import migrations, models

import storage.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LtiInvitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("platform_url", models.URLField()),
                ("tutor_url", models.URLField()),
                ("expires_at", models.DateTimeField()),
                ("used", models.BooleanField(default=False)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lti_invitations", to="courses.site"
                    ),
                ),
            ],
            options={
                "verbose_name": "LTI registration link",
            },
        ),
        migrations.CreateModel(
            name="WorkerProvider",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("use", models.CharField(max_length=16)),
                ("host", models.CharField(blank=True, max_length=255)),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("use", "host"), name="one_row_per_provider")],
            },
        ),
        migrations.CreateModel(
            name="LtiRegistration",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("issuer", models.URLField(verbose_name="Moodle's address")),
                ("client_id", models.CharField(max_length=255)),
                ("deployment_id", models.CharField(max_length=255)),
                ("authorization_url", models.URLField()),
                ("key_set_url", models.URLField()),
                ("tutor_url", models.URLField(verbose_name="the tutor's address")),
                ("public_key", models.TextField(editable=False)),
                ("private_key", storage.fields.EncryptedTextField(editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lti_registrations", to="courses.site"
                    ),
                ),
            ],
            options={
                "verbose_name": "LTI registration",
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "client_id"), name="one_registration_per_client_id")
                ],
            },
        ),
    ]
