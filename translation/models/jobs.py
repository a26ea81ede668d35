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
    language = models.CharField(max_length=10)
    engine = models.CharField(max_length=100)
    ranker = models.CharField(max_length=100)
    selector = models.CharField(max_length=20)
    style = models.CharField(max_length=20)
    glossary = models.CharField(max_length=100, blank=True)
    confidential = models.BooleanField(default=False)
    choices_data = models.JSONField(default=list)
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
    def status(self) -> Task.Status:
        """Follows from the parts, so that no worker has to be the one that ends a job."""
        found = {part.status for part in self.parts.all()}
        if found == {Task.Status.QUEUED}:
            return Task.Status.QUEUED
        if found.intersection(Task.ACTIVE):
            return Task.Status.RUNNING
        endings = (Task.Status.CANCELLED, Task.Status.FAILED)
        return next((status for status in endings if status in found), Task.Status.FINISHED)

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
        return documents.read(bytes(self.data), self.job.filename)


class Part(Task):
    """A run of a job's sentences. Several workers can share a long job by taking a part each."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    #: This one has no sentences: it analyses an upload's text, and makes the other parts.
    plans = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Part of {self.job_id}"


class Sentence(models.Model):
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
    translated = models.DateTimeField(null=True)
    #: The method that the translator prefers to the selector's choice.
    picked = models.CharField(max_length=10, blank=True)
    #: The text of the picked or chosen candidate.
    suggestion = models.TextField(blank=True)
    #: The translator's own wording, which no later translation replaces.
    edit = models.TextField(blank=True)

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
