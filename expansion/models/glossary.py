"""The glossary's tables."""

import zlib
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models

from expansion.core import glossary
from expansion.core.variants import signature

#: Values in one `IN (...)`; well inside every database's limit on parameters.
BATCH = 900
#: The most characters in an abbreviation, and in an expansion.
SHORT_LENGTH, LONG_LENGTH = 40, 300
#: The `source` of what people type into the admin.
CURATOR = "curator"
#: The `source` of what the site adds by itself.
LEARNED, MINED, STARTER = "learned", "mined", "starter"
ONE_A_LINE = "One on each line."
#: Expansions that users meet come first, then the well known, then those that corpora use.
MOST_USED_FIRST = ("-times_met", "-popularity", "-times_used", "-id")


def lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def folded(name: str) -> str:
    """The form under which `Delta Bank` and `delta  bank` are one name."""
    return " ".join(name.casefold().split())


def author_field() -> "models.CharField[str, str]":
    """A user's name, which outlasts the account. Empty for the site's own work."""
    return models.CharField(max_length=150, blank=True, editable=False)


class Glossary(models.Model):
    """A client's or a field's meanings and terms, which count in the jobs that name it."""

    class Kind(models.TextChoices):
        CLIENT = "client", "A client's: its meanings are binding"
        FIELD = "field", "A field's: its meanings give way to the context"

    name = models.CharField(
        max_length=100,
        unique=True,
        validators=[RegexValidator(r"\|", "A name cannot hold “|”.", inverse_match=True)],
    )
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.CLIENT)
    description = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ("name",)
        verbose_name = "client or field glossary"
        verbose_name_plural = "client and field glossaries"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        others = dict(Glossary.objects.values_list("id", "name"))
        # Earlier releases allowed two names that differ in case, and both stay editable.
        if others.pop(self.pk, None) != self.name:
            for name in others.values():
                if folded(name) == folded(self.name):
                    raise ValidationError({"name": f"There is a glossary “{name}” already."})


class Abbreviation(models.Model):
    text = models.CharField(
        "abbreviation",
        max_length=SHORT_LENGTH,
        unique=True,
        validators=[RegexValidator(r"[^\W_]", "An abbreviation needs a letter or a digit.")],
        error_messages={"unique": "The glossary has it already. Search for it, and add to it."},
    )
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
        PROPOSED = "proposed"
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"
        REJECTED = "rejected"
        RETIRED = "retired"

    #: The statuses under which an expansion is offered to translators.
    LIVE = (Status.UNREVIEWED, Status.APPROVED)
    #: Those under which it is kept only so that nothing proposes it again.
    REFUSED = (Status.REJECTED, Status.RETIRED)

    abbreviation = models.ForeignKey(
        Abbreviation, models.CASCADE, related_name="expansions", db_index=False
    )
    text = models.CharField("expansion", max_length=LONG_LENGTH)
    aliases = models.TextField(blank=True, help_text=f"Other spellings. {ONE_A_LINE}")
    description = models.CharField(max_length=500, blank=True)
    domain = models.CharField(max_length=100, blank=True, db_index=True)
    glossaries = models.ManyToManyField(Glossary, blank=True, related_name="expansions")
    shared = models.BooleanField(
        "offered in every job",
        default=True,
        help_text="Otherwise it is offered only in the jobs that name one of its glossaries.",
    )
    source = models.CharField(max_length=100, default=CURATOR, editable=False, db_index=True)
    author = author_field()
    status = models.CharField(
        max_length=12,
        choices=Status,
        default=Status.APPROVED,
        help_text="Translators are offered the approved and the unreviewed.",
    )
    popularity = models.PositiveSmallIntegerField(
        default=glossary.KNOWN_IN_FIELD,
        validators=[MaxValueValidator(glossary.HOUSEHOLD_NAME)],
        help_text="From 1 (obscure) to 5 (everybody knows it); 0 leaves it to the corpus counts.",
    )
    times_defined = models.PositiveIntegerField("defined in", default=0, editable=False)
    times_used = models.PositiveIntegerField("used in corpora", default=0, editable=False)
    times_met = models.PositiveIntegerField("met in shared texts", default=0, editable=False)
    takes_the = models.BooleanField("takes “the”", null=True, blank=True)
    modified = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("abbreviation", "text"), name="expansion_once")
        ]
        indexes = [
            models.Index(fields=(*MOST_USED_FIRST, "status"), name="most_used_first"),
            models.Index(fields=("id",), condition=models.Q(status="proposed"), name="proposals"),
        ]

    def __str__(self) -> str:
        return f"{self.abbreviation}: {self.text}"


#: An expansion's place in one client or domain glossary.
Membership: Any = Expansion.glossaries.through
Membership.__str__ = lambda row: f"Its place in {row.glossary}"
Membership._meta.verbose_name = "place in a glossary"
Membership._meta.verbose_name_plural = "places in glossaries"


class Context(models.Model):
    expansion = models.ForeignKey(
        Expansion, models.CASCADE, related_name="contexts", db_index=False
    )
    text = models.TextField(
        max_length=20_000, help_text="A passage, or just the words, that go with this meaning."
    )
    source = models.CharField(max_length=100, default=CURATOR, editable=False)
    author = author_field()
    #: Names the user's text that it quotes, and with which it is withdrawn.
    origin = models.CharField(max_length=100, blank=True, editable=False, db_index=True)
    waiting = models.BooleanField(
        "waits for approval", default=False, help_text="Rankers do not see it until then."
    )
    modified = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [
            # Every look-up counts an expansion's contexts; this spares it from reading them.
            models.Index(fields=("expansion", "waiting", "modified", "source")),
            models.Index(fields=("id",), condition=models.Q(waiting=True), name="contexts_waiting"),
        ]

    def __str__(self) -> str:
        return self.text[:80]


class Wording(models.Model):
    """How something is written in one language, for one glossary or for all."""

    class Status(models.TextChoices):
        UNREVIEWED = "unreviewed"
        APPROVED = "approved"

    class Gender(models.TextChoices):
        MASCULINE = "m"
        FEMININE = "f"
        MASCULINE_PLURAL = "mp"
        FEMININE_PLURAL = "fp"

    glossary = models.ForeignKey(
        Glossary,
        models.CASCADE,
        null=True,
        blank=True,
        help_text="A job that names this glossary gets this term in place of the shared one.",
    )
    language = models.CharField(
        max_length=3,
        db_index=True,
        validators=[RegexValidator(r"^[a-z]{2,3}\Z", "Use a lower-case code such as ar or fr.")],
        help_text="A code such as ar or fr.",
    )
    full = models.CharField("full form", max_length=300, blank=True)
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
        abstract = True

    def __str__(self) -> str:
        return f"{self.full} ({self.language})"


def _once(name: str, *fields: str) -> list[models.BaseConstraint]:
    """Two constraints, because the database takes no two empty glossaries for equal."""
    message = "That glossary has this term in this language already. Edit that one."
    return [
        models.UniqueConstraint(
            fields=fields,
            condition=models.Q(glossary=None),
            name=f"shared_{name}_once",
            violation_error_message=message,
        ),
        models.UniqueConstraint(
            fields=(*fields, "glossary"), name=f"own_{name}_once", violation_error_message=message
        ),
    ]


class Term(Wording):
    """The term for an expansion."""

    expansion = models.ForeignKey(Expansion, models.CASCADE, related_name="terms", db_index=False)

    class Meta:
        constraints = _once("term", "expansion", "language")
        indexes = [
            models.Index(
                fields=("language",), condition=models.Q(status="approved"), name="binding"
            )
        ]


class PlainTerm(Wording):
    """The term for English words that have no abbreviation, such as `cash transfer`."""

    text = models.CharField(
        "English",
        max_length=LONG_LENGTH,
        validators=[RegexValidator(r"[^\W\d_]", "A term needs a letter.")],
    )
    #: Equal for the spellings of one English term.
    key = models.CharField(max_length=80, editable=False)

    class Meta:
        constraints = _once("plain_term", "key", "language")

    def __str__(self) -> str:
        return f"{self.text} ({self.language})"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key_of(self.text)
        super().save(*args, **kwargs)

    @staticmethod
    def key_of(text: str) -> str:
        # `signature` ignores plurals, but "good" and "goods" are two terms.
        whole = signature(text) + "s" * text.casefold().endswith("s")
        return whole[:70] + f"{zlib.crc32(whole.encode()):x}" * (len(whole) > 70)


class StarterLedger(models.Model):
    """What the starter glossary last wrote, so that a newer one can recognise curators' edits."""

    version = models.CharField(max_length=100)
    #: {entry's identity: [its expansion's id, a digest of all that was written]}
    written = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.version
