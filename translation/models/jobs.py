"""A text that somebody asked to have translated, and what has become of it."""

import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from expansion.core.analysis import Choice
from icetea_site.base.tasks.base import Task
from translation import documents
from translation.core.marks import Mark
from translation.core.options import Options
from translation.core.results import Candidate, Outcome
from translation.core.units import Unit
from translation.models import records

#: A sentence that neither the engine nor a translator has translated, as it now is meant.
UNTRANSLATED = models.Q(translated=None, edit="")


class Job(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    #: Stands in for the owner of a job that was made without an account.
    visitor = models.CharField(max_length=64, blank=True, db_index=True)
    title = models.CharField(max_length=255)
    text = models.TextField()
    #: Set when the text is that of an upload, with notes on what in the file stays untranslated.
    filename = models.CharField(max_length=255, blank=True)
    left = models.JSONField(default=list)
    #: The job that this one translates again, and whose edits it starts with.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    #: The same for all the versions of one text in one language. History shows them as one.
    series = models.UUIDField(default=uuid.uuid4, db_index=True)
    language = models.CharField(max_length=10)
    engine = models.CharField(max_length=100)
    ranker = models.CharField(max_length=100)
    selector = models.CharField(max_length=20)
    style = models.CharField(max_length=20)
    glossary = models.CharField(max_length=510, blank=True)
    confidential = models.BooleanField(default=False)
    comments = models.BooleanField(default=False)
    choices_data = models.JSONField(default=list)
    #: Choices that the owner made in earlier jobs, and that were applied to this one.
    recalled_data = models.JSONField(default=list)
    #: By their English, the terms that the translator has set for this job.
    terms = models.JSONField(default=dict)
    #: What made the translation, beside the options above.
    language_model = models.CharField(max_length=200, blank=True)
    version = models.CharField(max_length=40)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ("-created",)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @staticmethod
    def title_of(text: str) -> str:
        return Truncator(" ".join(text[:1000].split())).chars(140)

    @property
    def origin(self) -> str:
        """Its name on whatever the glossary learns from it."""
        return f"job:{self.pk}"

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in vars(Options())})

    @property
    def choices(self) -> list[Choice]:
        return records.load(list[Choice], self.choices_data)

    @property
    def recalled(self) -> list[Choice]:
        return records.load(list[Choice], self.recalled_data)

    @property
    def status(self) -> Task.Status:
        """Follows from the parts, so that no worker has to be the one that ends a job."""
        found = {part.status for part in self.parts.all()}
        if found == {Task.Status.QUEUED}:
            return Task.Status.QUEUED
        if found.intersection(Task.ACTIVE):
            return Task.Status.RUNNING
        endings = (Task.Status.CANCELLED, Task.Status.FAILED)
        ending = next((status for status in endings if status in found), None)
        # The translator may have written all that the engine left out.
        if ending is None or (self.sentences.exists() and not self.untranslated.exists()):
            return Task.Status.FINISHED
        return ending

    @property
    def untranslated(self) -> "models.QuerySet[Sentence]":
        return self.sentences.filter(UNTRANSLATED)

    @property
    def error(self) -> str:
        return next((part.error for part in self.parts.all() if part.error), "")


class Upload(models.Model):
    """In the database, so that workers need no shared disk."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="upload")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.job_id}"

    def read(self) -> documents.Document:
        return documents.read(bytes(self.data), self.job.filename, self.job.text)


class StoredAnalysis(models.Model):
    """What a job's text meant before any choice, so that a correction need not read it again."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Analysis of {self.job_id}"


class Part(Task):
    """A run of a job's sentences. Several workers can share a long job by taking a part each."""

    lane = models.Case(models.When(plans=True, then=models.Value("")), default="job__engine")

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    #: This one has no sentences: it analyses an upload's text, and makes the other parts.
    plans = models.BooleanField(default=False)
    #: Why it stands still just now, such as an engine's limit on requests.
    waiting = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Part of {self.job_id}"


class Sentence(models.Model):
    class Origin(models.TextChoices):
        ENGINE = "", "the engine"
        FILE = "file", "the file's own translation"
        MEMORY = "memory", "from the translation memory"
        LISTED = "listed", "a short form in the list, which stays"
        WITHHELD = "withheld", "a comment that was not sent to the engine"

    job = models.ForeignKey(Job, models.CASCADE, related_name="sentences", db_index=False)
    part = models.ForeignKey(Part, models.CASCADE, related_name="sentences")
    position = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    unit_data = models.JSONField()
    marks_data = models.JSONField(default=list)
    #: Its stretches under inline markup, each with its own translation.
    phrases = models.JSONField(default=dict)
    outcome_data = models.JSONField(null=True)
    #: Empty until it is translated, and again when a meaning in it changes. The earlier
    #: suggestion stays until a new one replaces it.
    translated = models.DateTimeField(null=True)
    #: Why the engine's last answer was no translation.
    failure = models.TextField(blank=True)
    #: It is in a reviewer's comment, which a remote engine gets only if the job says so.
    comment = models.BooleanField(default=False)
    #: The method that the translator prefers to the selector's choice.
    picked = models.CharField(max_length=10, blank=True)
    #: The text of the picked or chosen candidate, unless `origin` names another source.
    suggestion = models.TextField(blank=True)
    origin = models.CharField(max_length=10, choices=Origin, blank=True)
    #: The translator's own wording, which no later translation replaces. Confirming a suggestion
    #: copies it here.
    edit = models.TextField(blank=True)
    confirmed = models.BooleanField(default=False)
    #: The edit that a pick took the place of, so that it can be restored.
    displaced = models.TextField(blank=True)
    #: The meanings that the edit was written for, and that have been changed since.
    outdated_data = models.JSONField(default=list)
    #: Whether it has a problem, stored so that a long job can be filtered quickly.
    flagged = models.BooleanField(default=False)
    #: Counts people's changes, so that an edit of an older wording is noticed.
    revision = models.PositiveIntegerField(default=0)
    #: Who made the last change, and a random name for the open page on which they did.
    reviser = models.CharField(max_length=150, blank=True)
    window = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ("position",)
        constraints = [models.UniqueConstraint(fields=("job", "position"), name="sentence_once")]

    def __str__(self) -> str:
        return f"Sentence {self.position + 1} of {self.job_id}"

    @cached_property
    def unit(self) -> Unit:
        return records.load(Unit, self.unit_data)

    @cached_property
    def marks(self) -> list[Mark]:
        return records.load(list[Mark], self.marks_data)

    @property
    def outdated(self) -> list[Mark]:
        return records.load(list[Mark], self.outdated_data)

    @cached_property
    def outcome(self) -> Outcome | None:
        return records.load(Outcome, self.outcome_data) if self.outcome_data else None

    @property
    def candidate(self) -> Candidate | None:
        """The one in use."""
        if self.outcome is None:
            return None
        method = self.picked or self.outcome.choice
        return next(c for c in self.outcome.candidates if c.method == method)

    @property
    def translation(self) -> str:
        return self.edit or self.suggestion

    @property
    def state(self) -> str:
        return "confirmed" if self.confirmed else "edited" if self.edit else "draft"
