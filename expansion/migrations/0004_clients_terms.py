"""Terms for each glossary, plain and proposed terms, and long tasks."""

import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("expansion", "0003_fill_former_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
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
                (
                    "kind",
                    models.CharField(
                        choices=[("import", "Import"), ("undo", "Undo"), ("export", "Export")],
                        max_length=6,
                    ),
                ),
                ("name", models.CharField(max_length=300, verbose_name="task")),
                ("arguments", models.JSONField(default=dict)),
                ("content", models.BinaryField()),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("outcome", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "long task",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="PlainTerm",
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
                ("full", models.CharField(blank=True, max_length=300, verbose_name="full form")),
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
                    "text",
                    models.CharField(
                        max_length=300,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[^\\W\\d_]", "A term needs a letter."
                            )
                        ],
                        verbose_name="English",
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=80)),
            ],
        ),
        migrations.CreateModel(
            name="TermProposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("abbreviation", models.CharField(blank=True, max_length=40)),
                ("text", models.CharField(max_length=300, verbose_name="English")),
                ("language", models.CharField(max_length=3)),
                ("full", models.CharField(max_length=300, verbose_name="term")),
                ("author", models.CharField(blank=True, editable=False, max_length=150)),
            ],
            options={
                "verbose_name": "proposed term",
            },
        ),
        migrations.AlterModelOptions(
            name="glossary",
            options={
                "ordering": ("name",),
                "verbose_name": "client or field glossary",
                "verbose_name_plural": "client and field glossaries",
            },
        ),
        migrations.RemoveConstraint(
            model_name="term",
            name="term_once",
        ),
        migrations.AddField(
            model_name="corpus",
            name="definitions",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="expansion",
            name="shared",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise it is offered only in the jobs that name one of its glossaries.",
                verbose_name="offered in every job",
            ),
        ),
        migrations.AddField(
            model_name="glossary",
            name="kind",
            field=models.CharField(
                choices=[
                    ("client", "A client's: its meanings are binding"),
                    ("field", "A field's: its meanings give way to the context"),
                ],
                default="client",
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="importfile",
            name="glossary",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="term",
            name="glossary",
            field=models.ForeignKey(
                blank=True,
                help_text="A job that names this glossary gets this term in place of the shared one.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="expansion.glossary",
            ),
        ),
        migrations.AlterField(
            model_name="abbreviation",
            name="text",
            field=models.CharField(
                error_messages={
                    "unique": "The glossary has it already. Search for it, and add to it."
                },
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
        migrations.AlterField(
            model_name="term",
            name="full",
            field=models.CharField(blank=True, max_length=300, verbose_name="full form"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("status", "approved")), fields=["language"], name="binding"
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                condition=models.Q(("glossary", None)),
                fields=("expansion", "language"),
                name="shared_term_once",
                violation_error_message="That glossary has this term in this language already. Edit that one.",
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                fields=("expansion", "language", "glossary"),
                name="own_term_once",
                violation_error_message="That glossary has this term in this language already. Edit that one.",
            ),
        ),
        migrations.AddField(
            model_name="chore",
            name="change",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="expansion.change",
            ),
        ),
        migrations.AddField(
            model_name="plainterm",
            name="glossary",
            field=models.ForeignKey(
                blank=True,
                help_text="A job that names this glossary gets this term in place of the shared one.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="expansion.glossary",
            ),
        ),
        migrations.AddField(
            model_name="termproposal",
            name="glossary",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="expansion.glossary",
            ),
        ),
        migrations.AddConstraint(
            model_name="plainterm",
            constraint=models.UniqueConstraint(
                condition=models.Q(("glossary", None)),
                fields=("key", "language"),
                name="shared_plain_term_once",
                violation_error_message="That glossary has this term in this language already. Edit that one.",
            ),
        ),
        migrations.AddConstraint(
            model_name="plainterm",
            constraint=models.UniqueConstraint(
                fields=("key", "language", "glossary"),
                name="own_plain_term_once",
                violation_error_message="That glossary has this term in this language already. Edit that one.",
            ),
        ),
    ]
