"""Translation memories, and the terms of one job."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("expansion", "0004_clients_terms"),
        ("translation", "0003_earlier_jobs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="terms",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="job",
            name="glossary",
            field=models.CharField(blank=True, max_length=510),
        ),
        migrations.AlterField(
            model_name="sentence",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "the engine"),
                    ("file", "the file's own translation"),
                    ("memory", "from the translation memory"),
                    ("listed", "a short form in the list, which stays"),
                    ("withheld", "a comment that was not sent to the engine"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("visitor", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "shared",
                    models.BooleanField(
                        default=False,
                        help_text="Every translator can then use and read it, except what confidential jobs gave.",
                        verbose_name="the client's",
                    ),
                ),
                (
                    "client",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="expansion.glossary",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "translation memory",
                "verbose_name_plural": "translation memories",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Remembered",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("meanings", models.JSONField(null=True)),
                ("confidential", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("modified", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "memory",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="translation.memory",
                    ),
                ),
                (
                    "sentence",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="translation.sentence",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=["memory", "created"], name="translation_memory__0cad51_idx"
                    )
                ],
            },
        ),
    ]
