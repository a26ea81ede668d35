import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("translation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredAnalysis",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="translation.job",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AlterModelOptions(
            name="preferences",
            options={"verbose_name": "house style and sharing"},
        ),
        migrations.RemoveField(
            model_name="configuredengine",
            name="forwards",
        ),
        migrations.AddField(
            model_name="configuredengine",
            name="keeps_text_here",
            field=models.BooleanField(
                default=False,
                help_text="Tick this only if you know that the server runs on this machine and passes nothing on. A local address may be a tunnel or a gateway. Until it is ticked, the server gets no confidential text.",
                verbose_name="keeps text on this machine",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="comments",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="job",
            name="recalled_data",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="job",
            name="series",
            field=models.UUIDField(db_index=True, default=uuid.uuid4),
        ),
        migrations.AddField(
            model_name="preferences",
            name="share",
            field=models.BooleanField(
                default=False,
                help_text="“Help improve the glossary” starts ticked, so annotators and curators read a text unless its owner unticks that. The translation page says so beside the text.",
                verbose_name="share texts by default",
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="comment",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sentence",
            name="confirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sentence",
            name="displaced",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="sentence",
            name="failure",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="sentence",
            name="flagged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sentence",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "the engine"),
                    ("file", "the file's own translation"),
                    ("listed", "a short form in the list, which stays"),
                    ("withheld", "a comment that was not sent to the engine"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="outdated_data",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="sentence",
            name="reviser",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.AddField(
            model_name="sentence",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sentence",
            name="window",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("expansion", models.TextField()),
                ("words", models.TextField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="translation.job",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Replacement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old", models.TextField()),
                ("new", models.TextField()),
                ("changes", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replacements",
                        to="translation.job",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(max_length=60, unique=True)),
                ("visitor", models.CharField(blank=True, db_index=True, max_length=64)),
                ("title", models.CharField(max_length=255)),
                ("series", models.UUIDField(db_index=True)),
                ("sketch", models.JSONField(default=list)),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="share",
                        to="translation.job",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-pk",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Colleague",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("may_revise", models.BooleanField(default=False)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="colleagues",
                        to="translation.job",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("job", "user"), name="colleague_once")
                ],
            },
        ),
    ]
