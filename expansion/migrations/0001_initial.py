import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Abbreviation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.CharField(
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[^\\W_]", "An abbreviation needs a letter or a digit."
                            )
                        ],
                        verbose_name="abbreviation",
                    ),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=80)),
            ],
            options={
                "ordering": ("key", "text"),
            },
        ),
        migrations.CreateModel(
            name="Context",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="A passage, or just the words, that go with this meaning.",
                        max_length=20000,
                    ),
                ),
                ("source", models.CharField(default="curator", editable=False, max_length=100)),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                (
                    "origin",
                    models.CharField(blank=True, db_index=True, editable=False, max_length=100),
                ),
                (
                    "waiting",
                    models.BooleanField(
                        default=False,
                        help_text="Rankers do not see it until then.",
                        verbose_name="waits for approval",
                    ),
                ),
                ("modified", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="Glossary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=100,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\|", "A name cannot hold “|”.", inverse_match=True
                            )
                        ],
                    ),
                ),
                ("description", models.CharField(blank=True, max_length=500)),
            ],
            options={
                "verbose_name": "client or domain glossary",
                "verbose_name_plural": "client and domain glossaries",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="ImportFile",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                ("encoding", models.CharField(blank=True, max_length=20)),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Learning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("curator", "When a curator approves it"),
                            ("documents", "After three separate documents define it"),
                        ],
                        default="curator",
                        help_text="Nothing is ever learned from a confidential job.",
                        max_length=10,
                        verbose_name="a definition from a submitted text goes live",
                    ),
                ),
            ],
            options={
                "verbose_name": "learning rule",
            },
        ),
        migrations.CreateModel(
            name="StarterLedger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=100)),
                ("written", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Unknown",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80, unique=True)),
                ("text", models.CharField(max_length=40, verbose_name="abbreviation")),
                ("mentions", models.PositiveIntegerField(db_index=True, default=0)),
                ("texts", models.PositiveIntegerField(default=0, verbose_name="in texts")),
                ("last_met", models.DateTimeField()),
                ("ignored", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "unknown abbreviation",
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                ("time", models.DateTimeField(auto_now_add=True)),
                ("summary", models.CharField(max_length=300, verbose_name="change")),
                (
                    "undone_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="expansion.change",
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="LearnedContext",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("expansion.context",),
        ),
        migrations.CreateModel(
            name="Corpus",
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
                ("name", models.CharField(editable=False, max_length=255, verbose_name="file")),
                ("content", models.BinaryField()),
                (
                    "threshold",
                    models.PositiveSmallIntegerField(
                        help_text="How often the corpus must define a new pair. Use 1 for a small corpus.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                ("stage", models.CharField(blank=True, editable=False, max_length=40)),
                ("percent", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("documents", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "added",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="new expansions"
                    ),
                ),
                (
                    "change",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="expansion.change",
                    ),
                ),
            ],
            options={
                "verbose_name": "corpus to mine",
                "verbose_name_plural": "corpora to mine",
            },
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=40)),
                ("row", models.BigIntegerField()),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("subject", models.CharField(max_length=400)),
                ("key", models.CharField(db_index=True, max_length=80)),
                ("expansion", models.BigIntegerField(db_index=True, null=True)),
                ("origin", models.CharField(db_index=True, max_length=100)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="expansion.change",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Expansion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="expansion")),
                (
                    "aliases",
                    models.TextField(blank=True, help_text="Other spellings. One on each line."),
                ),
                ("description", models.CharField(blank=True, max_length=500)),
                ("domain", models.CharField(blank=True, db_index=True, max_length=100)),
                (
                    "source",
                    models.CharField(
                        db_index=True, default="curator", editable=False, max_length=100
                    ),
                ),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("proposed", "Proposed"),
                            ("unreviewed", "Unreviewed"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("retired", "Retired"),
                        ],
                        default="approved",
                        help_text="Translators are offered the approved and the unreviewed.",
                        max_length=12,
                    ),
                ),
                (
                    "popularity",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="From 1 (obscure) to 5 (everybody knows it); 0 leaves it to the corpus counts.",
                        validators=[django.core.validators.MaxValueValidator(5)],
                    ),
                ),
                (
                    "times_defined",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="defined in"
                    ),
                ),
                (
                    "times_used",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="used in corpora"
                    ),
                ),
                (
                    "times_met",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="met in jobs"
                    ),
                ),
                (
                    "takes_the",
                    models.BooleanField(blank=True, null=True, verbose_name="takes “the”"),
                ),
                ("modified", models.DateTimeField(auto_now=True)),
                (
                    "abbreviation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="expansions",
                        to="expansion.abbreviation",
                    ),
                ),
                (
                    "glossaries",
                    models.ManyToManyField(
                        blank=True, related_name="expansions", to="expansion.glossary"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="context",
            name="expansion",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contexts",
                to="expansion.expansion",
            ),
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("expansion.expansion",),
        ),
        migrations.CreateModel(
            name="TermGap",
            fields=[],
            options={
                "verbose_name": "expansion that needs a term",
                "verbose_name_plural": "expansions that need a term",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("expansion.expansion",),
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        db_index=True,
                        help_text="A code such as ar or fr.",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z]{2,3}\\Z", "Use a lower-case code such as ar or fr."
                            )
                        ],
                    ),
                ),
                ("full", models.CharField(max_length=300, verbose_name="full form")),
                (
                    "short",
                    models.CharField(
                        blank=True, max_length=100, verbose_name="short form or loan word"
                    ),
                ),
                ("plural", models.CharField(blank=True, max_length=300)),
                (
                    "gender",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("m", "Masculine"),
                            ("f", "Feminine"),
                            ("mp", "Masculine Plural"),
                            ("fp", "Feminine Plural"),
                        ],
                        max_length=2,
                    ),
                ),
                (
                    "short_gender",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("m", "Masculine"),
                            ("f", "Feminine"),
                            ("mp", "Masculine Plural"),
                            ("fp", "Feminine Plural"),
                        ],
                        max_length=2,
                        verbose_name="gender of the short form",
                    ),
                ),
                (
                    "variants",
                    models.TextField(
                        blank=True, help_text="Other acceptable wordings. One on each line."
                    ),
                ),
                (
                    "forbidden",
                    models.TextField(
                        blank=True, help_text="One on each line.", verbose_name="forbidden forms"
                    ),
                ),
                ("source", models.CharField(default="curator", editable=False, max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[("unreviewed", "Unreviewed"), ("approved", "Approved")],
                        default="approved",
                        help_text="An approved term always reaches the translation.",
                        max_length=12,
                    ),
                ),
                (
                    "expansion",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="expansion.expansion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(db_index=True, max_length=100)),
                ("digest", models.CharField(max_length=32)),
                ("mentions", models.PositiveIntegerField(default=0)),
                ("defined", models.BooleanField(default=False)),
                ("excerpt", models.TextField(blank=True)),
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
                    "unknown",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="expansion.unknown",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Duplicate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="expansion.expansion",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="expansion.expansion",
                    ),
                ),
            ],
            options={
                "verbose_name": "possible duplicate",
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="duplicate_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="context",
            index=models.Index(
                fields=["expansion", "waiting", "modified", "source"],
                name="expansion_c_expansi_404c60_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="context",
            index=models.Index(
                condition=models.Q(("waiting", True)), fields=["id"], name="contexts_waiting"
            ),
        ),
        migrations.AddIndex(
            model_name="expansion",
            index=models.Index(
                fields=["-times_met", "-popularity", "-times_used", "-id", "status"],
                name="most_used_first",
            ),
        ),
        migrations.AddIndex(
            model_name="expansion",
            index=models.Index(
                condition=models.Q(("status", "proposed")), fields=["id"], name="proposals"
            ),
        ),
        migrations.AddConstraint(
            model_name="expansion",
            constraint=models.UniqueConstraint(
                fields=("abbreviation", "text"), name="expansion_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("expansion", "language"), name="term_once"),
        ),
    ]
