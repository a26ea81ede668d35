import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import translation.models.preferences


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ConfiguredEngine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.SlugField(
                        help_text="What translators and scripts choose it by.", unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("local", "Local model"),
                            ("libretranslate", "LibreTranslate"),
                            ("deepl", "DeepL"),
                            ("chat", "Chat server"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "model",
                    models.CharField(
                        blank=True,
                        help_text="For a local model, a hub name or a folder on the server: saving installs it, which can take minutes. For a chat server, the name of its model.",
                        max_length=500,
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        blank=True,
                        help_text="Such as http://localhost:5000. DeepL's is https://api.deepl.com, or https://api-free.deepl.com for a free key.",
                        max_length=500,
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=500, serialize=False)),
                (
                    "forwards",
                    models.BooleanField(
                        default=False,
                        help_text="Tick this if the address is on this machine but leads elsewhere, as a tunnel or a gateway does. Confidential jobs then keep away from it.",
                        verbose_name="passes text on",
                    ),
                ),
                ("languages", models.JSONField(blank=True, default=list)),
                ("default_for", models.JSONField(blank=True, default=list)),
                ("enabled", models.BooleanField(default=True, verbose_name="switched on")),
                ("placeholder", models.CharField(default="XQZ{n}", editable=False, max_length=20)),
                ("folder", models.CharField(blank=True, editable=False, max_length=20)),
                ("gist_only", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "engine",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True, editable=False)),
                (
                    "priority",
                    models.SmallIntegerField(
                        choices=[(0, "Now"), (1, "Soon"), (2, "Later")], default=2, editable=False
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0, editable=False)),
                ("crashes", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("lease_until", models.DateTimeField(editable=False, null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("ended", models.DateTimeField(editable=False, null=True)),
                ("name", models.CharField(max_length=255)),
                ("author", models.CharField(max_length=150)),
                ("language", models.CharField(max_length=10)),
                ("engine", models.CharField(max_length=100)),
                ("style", models.CharField(max_length=20)),
                ("text", models.JSONField(null=True)),
                ("stage", models.CharField(blank=True, max_length=40)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("report", models.JSONField(null=True)),
            ],
            options={
                "ordering": ("-created",),
                "default_permissions": ("add",),
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("visitor", models.CharField(blank=True, db_index=True, max_length=64)),
                ("title", models.CharField(max_length=255)),
                ("text", models.TextField()),
                ("filename", models.CharField(blank=True, max_length=255)),
                ("left", models.JSONField(default=list)),
                ("language", models.CharField(max_length=10)),
                ("engine", models.CharField(max_length=100)),
                ("ranker", models.CharField(max_length=100)),
                ("selector", models.CharField(max_length=20)),
                ("style", models.CharField(max_length=20)),
                ("glossary", models.CharField(blank=True, max_length=100)),
                ("confidential", models.BooleanField(default=False)),
                ("choices_data", models.JSONField(default=list)),
                ("language_model", models.CharField(blank=True, max_length=200)),
                ("version", models.CharField(max_length=40)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="translation.job",
                    ),
                ),
            ],
            options={
                "ordering": ("-created",),
            },
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "style",
                    models.CharField(
                        choices=translation.models.preferences.style_choices,
                        default="short",
                        help_text="How terms are written, unless a translator chooses otherwise for one job.",
                        max_length=20,
                        verbose_name="house style",
                    ),
                ),
            ],
            options={
                "verbose_name": "house style",
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="upload",
                        serialize=False,
                        to="translation.job",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True, editable=False)),
                (
                    "priority",
                    models.SmallIntegerField(
                        choices=[(0, "Now"), (1, "Soon"), (2, "Later")], default=2, editable=False
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0, editable=False)),
                ("crashes", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("lease_until", models.DateTimeField(editable=False, null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("ended", models.DateTimeField(editable=False, null=True)),
                ("plans", models.BooleanField(default=False)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="translation.job",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("unit_data", models.JSONField()),
                ("marks_data", models.JSONField(default=list)),
                ("phrases", models.JSONField(default=dict)),
                ("outcome_data", models.JSONField(null=True)),
                ("translated", models.DateTimeField(null=True)),
                ("picked", models.CharField(blank=True, max_length=10)),
                ("suggestion", models.TextField(blank=True)),
                ("edit", models.TextField(blank=True)),
                (
                    "job",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="translation.job",
                    ),
                ),
                (
                    "part",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="translation.part",
                    ),
                ),
            ],
            options={
                "ordering": ("position",),
                "constraints": [
                    models.UniqueConstraint(fields=("job", "position"), name="sentence_once")
                ],
            },
        ),
    ]
