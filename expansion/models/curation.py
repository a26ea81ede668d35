"""What waits for a curator, and what the site has noticed in users' texts."""

from django.db import models
from solo.models import SingletonModel

from expansion.models.glossary import (
    LONG_LENGTH,
    SHORT_LENGTH,
    Context,
    Expansion,
    Glossary,
    author_field,
)


class Learning(SingletonModel):
    class Rule(models.TextChoices):
        CURATOR = "curator", "When a curator approves it"
        DOCUMENTS = "documents", "After three separate documents define it"

    rule = models.CharField(
        "a definition from a shared text goes live",
        max_length=10,
        choices=Rule,
        default=Rule.CURATOR,
        help_text="Only texts that their owners share are learned from.",
    )

    class Meta:
        verbose_name = "learning rule"

    def __str__(self) -> str:
        return "Learning rule"


class Unknown(models.Model):
    """An abbreviation that users met, and for which the glossary had no fitting expansion."""

    key = models.CharField(max_length=80, unique=True)
    text = models.CharField("abbreviation", max_length=SHORT_LENGTH)
    mentions = models.PositiveIntegerField(default=0, db_index=True)
    texts = models.PositiveIntegerField("in texts", default=0)
    last_met = models.DateTimeField()
    ignored = models.BooleanField(default=False)

    class Meta:
        verbose_name = "unknown abbreviation"

    def __str__(self) -> str:
        return self.text


class Sighting(models.Model):
    """What one shared text added to one count, so that a withdrawal can take it back."""

    origin = models.CharField(max_length=100, db_index=True)
    #: Equal for two submissions of the same words.
    digest = models.CharField(max_length=32)
    # Unconstrained, so that it still holds when the expansion's deletion is undone.
    expansion = models.ForeignKey(
        Expansion, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    unknown = models.ForeignKey(Unknown, models.CASCADE, null=True, related_name="sightings")
    mentions = models.PositiveIntegerField(default=0)
    defined = models.BooleanField(default=False)
    excerpt = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.origin


class Duplicate(models.Model):
    """Two expansions of one abbreviation that look like one meaning."""

    first = models.ForeignKey(Expansion, models.CASCADE, related_name="+")
    second = models.ForeignKey(Expansion, models.CASCADE, related_name="+")
    dismissed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("first", "second"), name="duplicate_once")]
        verbose_name = "possible duplicate"

    def __str__(self) -> str:
        return f"{self.first} / {self.second.text}"


class Proposal(Expansion):
    class Meta:
        proxy = True


class TermGap(Expansion):
    class Meta:
        proxy = True
        verbose_name = "expansion that needs a term"
        verbose_name_plural = "expansions that need a term"


class LearnedContext(Context):
    class Meta:
        proxy = True


class TermProposal(models.Model):
    """A term that a translator set in a job, and proposed for a glossary."""

    glossary = models.ForeignKey(Glossary, models.CASCADE, null=True, related_name="+")
    #: Empty for a plain term.
    abbreviation = models.CharField(max_length=SHORT_LENGTH, blank=True)
    text = models.CharField("English", max_length=LONG_LENGTH)
    language = models.CharField(max_length=3)
    full = models.CharField("term", max_length=300)
    author = author_field()

    class Meta:
        verbose_name = "proposed term"

    def __str__(self) -> str:
        return f"{self.text}: {self.full}"
