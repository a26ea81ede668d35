"""The texts and mentions that wait for annotators, and their answers."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from solo.models import SingletonModel

from expansion.models import Context, Expansion
from expansion.models.glossary import LONG_LENGTH, SHORT_LENGTH, author_field
from icetea_site.base.tasks.base import Task

MOST_ANNOTATORS = 9
#: Corrected and missed mentions come first, then those with some answers, so that they get settled.
MOST_USEFUL_FIRST = ("-urgent", "-votes", "-usefulness", "id")


class Refused(Exception):
    """The message tells the user why nothing was saved."""


class Gone(Refused):
    """The item is no longer this user's to answer."""


class Rules(SingletonModel):
    annotators = models.PositiveSmallIntegerField(
        "annotators for each mention",
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_ANNOTATORS)],
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "Annotation rules"


class Upload(Task):
    """A file of texts that a curator wants annotated."""

    name = models.CharField(max_length=255)
    #: Emptied once it is read.
    content = models.BinaryField()
    author = author_field()
    documents = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Text(models.Model):
    """A copy of a shared or added text, which outlives the job that it came from."""

    #: The name under which it is withdrawn, as in `expansion.glossary.signals`.
    origin = models.CharField(max_length=100, unique=True)
    #: None for a job's text.
    upload = models.ForeignKey(Upload, models.PROTECT, null=True, related_name="texts")
    digest = models.CharField(max_length=32, db_index=True)
    #: Empty for a text of which an earlier release kept only passages and counts.
    body = models.TextField()
    created = models.DateTimeField(auto_now_add=True, null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.origin


class Sentence(models.Model):
    """Where a text has a sentence. Texts that share a sentence share its items."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="sentences")
    digest = models.CharField(max_length=32, db_index=True)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class Kind(models.TextChoices):
    EXPANSION = "expansion"
    NONE = "none", "Not an abbreviation"
    UNSURE = "unsure", "Cannot tell"
    SKIP = "skip"


VOTES = (Kind.EXPANSION, Kind.NONE, Kind.UNSURE)


class Judgement(models.Model):
    """What a mention is said to mean. The kind is empty until that has been said."""

    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    wording = models.CharField(max_length=LONG_LENGTH, blank=True)
    # Unconstrained, so that it holds again when the expansion's deletion is undone.
    expansion = models.ForeignKey(
        Expansion, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )

    class Meta:
        abstract = True

    @property
    def meaning(self) -> str:
        """The wording, with any change that a curator has made to it since."""
        try:
            return self.expansion.text if self.expansion else self.wording
        except Expansion.DoesNotExist:
            return self.wording

    @property
    def label(self) -> str:
        return self.meaning or self.get_kind_display()


class Item(Judgement):
    """One mention. Its judgement is the settled answer."""

    class Reason(models.TextChoices):
        CORRECTED = "corrected", "Corrected by a translator"
        MISSED = "missed", "Marked as missed"
        UNKNOWN = "unknown", "Unknown"
        DOUBTFUL = "doubtful", "Doubtful"
        INFERRED = "inferred", "Spot check"

    class State(models.TextChoices):
        OPEN = "open"
        DISPUTED = "disputed"
        SETTLED = "settled"

    text = models.ForeignKey(Text, models.CASCADE, related_name="items", db_index=False)
    #: In code points.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    abbreviation = models.CharField(max_length=SHORT_LENGTH)
    key = models.CharField(max_length=80)
    #: The digest of its sentence, and how many characters other than spaces precede it there.
    sentence = models.CharField(max_length=32, default="", db_index=True)
    place = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    reason = models.CharField(max_length=10, choices=Reason)
    #: The system's answer when the mention was queued, and a translator's. Empty for none.
    guess = models.CharField(max_length=LONG_LENGTH, blank=True)
    correction = models.CharField(max_length=LONG_LENGTH, blank=True)
    marked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    urgent = models.BooleanField(default=False)
    need = models.FloatField()
    usefulness = models.FloatField(default=0)
    votes = models.PositiveSmallIntegerField(default=0)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    #: When it entered that state, unless it is open.
    since = models.DateTimeField(null=True)
    #: The curator who settled it or withdrew its answer. Annotators then no longer decide it.
    curator = author_field()
    #: Shared by the items that one ruling settled.
    act = models.UUIDField(null=True, db_index=True)
    #: Whether the settled answer is the guess. None without either.
    confirmed = models.BooleanField(null=True)
    context = models.ForeignKey(
        Context, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    #: The status that the expansion had, if settling this made it live.
    earlier_status = models.CharField(max_length=12, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("text", "start"), name="item_once")]
        indexes = [
            models.Index(fields=("state", *MOST_USEFUL_FIRST), name="most_useful_first"),
            models.Index(fields=("key", "state", "votes"), name="items_of_abbreviation"),
            models.Index(fields=("state", "since"), name="items_by_time"),
        ]
        default_permissions = ()
        permissions = [
            ("annotate", "Can annotate mentions"),
            ("adjudicate", "Can settle disagreements and manage annotation"),
        ]

    def __str__(self) -> str:
        return f"Mention {self.pk}"


class Answer(Judgement):
    """An annotator's answer. With no kind yet, it reserves the item for that annotator."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="answers", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, db_index=False, related_name="+"
    )
    time = models.DateTimeField()
    #: Shared by the answers that one key press gave, which are undone together.
    act = models.UUIDField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("item", "user"), name="answer_once")]
        indexes = [models.Index(fields=("user", "kind", "time"), name="answers_of_user")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Answer {self.pk}"
