import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("expansion", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "annotators",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="annotators for each mention",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Text",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(max_length=100, unique=True)),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("body", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Upload",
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
                ("content", models.BinaryField()),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                ("documents", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("expansion", "Expansion"),
                            ("none", "Not an abbreviation"),
                            ("unsure", "Cannot tell"),
                            ("skip", "Skip"),
                        ],
                        max_length=10,
                    ),
                ),
                ("wording", models.CharField(blank=True, max_length=300)),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("abbreviation", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=80)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("corrected", "Corrected by a translator"),
                            ("missed", "Marked as missed"),
                            ("unknown", "Unknown"),
                            ("doubtful", "Doubtful"),
                            ("inferred", "Spot check"),
                        ],
                        max_length=10,
                    ),
                ),
                ("guess", models.CharField(blank=True, max_length=300)),
                ("correction", models.CharField(blank=True, max_length=300)),
                ("urgent", models.BooleanField(default=False)),
                ("need", models.FloatField()),
                ("usefulness", models.FloatField(default=0)),
                ("votes", models.PositiveSmallIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("disputed", "Disputed"),
                            ("settled", "Settled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("since", models.DateTimeField(null=True)),
                ("curator", models.CharField(blank=True, editable=False, max_length=150)),
                ("act", models.UUIDField(db_index=True, null=True)),
                ("confirmed", models.BooleanField(null=True)),
                ("earlier_status", models.CharField(blank=True, max_length=12)),
                (
                    "context",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="expansion.context",
                    ),
                ),
                (
                    "expansion",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="expansion.expansion",
                    ),
                ),
                (
                    "marked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "text",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="annotation.text",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("annotate", "Can annotate mentions"),
                    ("adjudicate", "Can settle disagreements and manage annotation"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="text",
            name="upload",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="texts",
                to="annotation.upload",
            ),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("expansion", "Expansion"),
                            ("none", "Not an abbreviation"),
                            ("unsure", "Cannot tell"),
                            ("skip", "Skip"),
                        ],
                        max_length=10,
                    ),
                ),
                ("wording", models.CharField(blank=True, max_length=300)),
                ("time", models.DateTimeField()),
                ("act", models.UUIDField(db_index=True, null=True)),
                (
                    "expansion",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="expansion.expansion",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="annotation.item",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["user", "kind", "time"], name="answers_of_user")],
                "constraints": [
                    models.UniqueConstraint(fields=("item", "user"), name="answer_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["state", "-urgent", "-votes", "-usefulness", "id"], name="most_useful_first"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["key", "state", "votes"], name="items_of_abbreviation"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["state", "since"], name="items_by_time"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("text", "start"), name="item_once"),
        ),
    ]
