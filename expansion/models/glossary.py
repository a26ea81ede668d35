"""The glossary's tables."""

from typing import Any

from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models

from expansion.core import glossary

#: The `source` of what people type into the admin.
CURATOR = "curator"
ONE_A_LINE = "One on each line."


def lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


class Abbreviation(models.Model):
    text = models.CharField("abbreviation", max_length=40, unique=True)
    key = models.CharField(max_length=80, db_index=True, editable=False)

    class Meta:
        ordering = ("key", "text")

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = glossary.key(self.text)
        super().save(*args, **kwargs)


class Expansion(models.Model):
    class Status(models.TextChoices):
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"
        RETIRED = "retired"

    #: The statuses under which an expansion is offered to translators.
    LIVE = (Status.UNREVIEWED, Status.APPROVED)

    abbreviation = models.ForeignKey(Abbreviation, models.CASCADE, related_name="expansions")
    text = models.CharField("expansion", max_length=300)
    aliases = models.TextField(blank=True, help_text=f"Other spellings. {ONE_A_LINE}")
    description = models.CharField(max_length=500, blank=True)
    domain = models.CharField(max_length=100, blank=True)
    source = models.CharField(max_length=100, default=CURATOR, editable=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.APPROVED)
    popularity = models.PositiveSmallIntegerField(
        default=3,
        validators=[MaxValueValidator(5)],
        help_text="From 1 (obscure) to 5 (everybody knows it); 0 leaves it to the corpus counts.",
    )
    times_defined = models.PositiveIntegerField(default=0, editable=False)
    times_used = models.PositiveIntegerField(default=0, editable=False)
    takes_the = models.BooleanField("takes “the”", null=True, blank=True)
    modified = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("abbreviation", "text"), name="expansion_once")
        ]

    def __str__(self) -> str:
        return f"{self.abbreviation}: {self.text}"


class Context(models.Model):
    expansion = models.ForeignKey(
        Expansion, models.CASCADE, related_name="contexts", db_index=False
    )
    text = models.TextField(
        max_length=20_000, help_text="A passage, or just the words, that go with this meaning."
    )
    source = models.CharField(max_length=100, default=CURATOR, editable=False)
    modified = models.DateTimeField(auto_now=True)

    class Meta:
        # Every look-up counts an expansion's contexts; this spares it from reading them.
        indexes = [models.Index(fields=("expansion", "modified"))]

    def __str__(self) -> str:
        return self.text[:80]


class Term(models.Model):
    class Status(models.TextChoices):
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"

    class Gender(models.TextChoices):
        MASCULINE = "m"
        FEMININE = "f"
        MASCULINE_PLURAL = "mp"
        FEMININE_PLURAL = "fp"

    expansion = models.ForeignKey(Expansion, models.CASCADE, related_name="terms")
    language = models.CharField(
        max_length=3,
        validators=[RegexValidator(r"^[a-z]{2,3}\Z", "Use a lower-case code such as ar or fr.")],
        help_text="A code such as ar or fr.",
    )
    full = models.CharField("full form", max_length=300)
    short = models.CharField("short form or loan word", max_length=100, blank=True)
    plural = models.CharField(max_length=300, blank=True)
    gender = models.CharField(max_length=2, choices=Gender, blank=True)
    short_gender = models.CharField(
        "gender of the short form", max_length=2, choices=Gender, blank=True
    )
    variants = models.TextField(blank=True, help_text=f"Other acceptable wordings. {ONE_A_LINE}")
    forbidden = models.TextField("forbidden forms", blank=True, help_text=ONE_A_LINE)
    source = models.CharField(max_length=100, default=CURATOR, editable=False)
    status = models.CharField(
        max_length=12,
        choices=Status,
        default=Status.APPROVED,
        help_text="An approved term always reaches the translation.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=("expansion", "language"), name="term_once")]

    def __str__(self) -> str:
        return f"{self.full} ({self.language})"


class StarterLedger(models.Model):
    """What the starter glossary last wrote, by which a newer one tells a curator's work."""

    version = models.CharField(max_length=100)
    #: {entry's identity: [its expansion's id, a digest of all that was written]}
    written = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.version
