"""Curators' files and long tasks. Files are kept in the database, which every worker can reach."""

import uuid

from django.core.validators import MinValueValidator
from django.db import models

from expansion.models.glossary import author_field
from expansion.models.history import Change
from icetea_site.base.tasks.base import Task


class ImportFile(models.Model):
    """A glossary file, between its preview and its import."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    encoding = models.CharField(max_length=20, blank=True)
    #: The glossary of the rows that name none.
    glossary = models.CharField(max_length=100, blank=True)
    author = author_field()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Corpus(Task):
    name = models.CharField("file", max_length=255, editable=False)
    #: Emptied once the work is over.
    content = models.BinaryField()
    threshold = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(1)],
        help_text="How often the corpus must define a new pair. Use 1 for a small corpus.",
    )
    author = author_field()
    stage = models.CharField(max_length=40, blank=True, editable=False)
    percent = models.PositiveSmallIntegerField(default=0, editable=False)
    documents = models.PositiveIntegerField(default=0, editable=False)
    added = models.PositiveIntegerField("new expansions", default=0, editable=False)
    change = models.ForeignKey(Change, models.SET_NULL, null=True, editable=False, related_name="+")
    #: By each document's digest, its definitions, which count towards later corpora's thresholds.
    definitions = models.JSONField(default=dict, editable=False)

    class Meta:
        verbose_name = "corpus to mine"
        verbose_name_plural = "corpora to mine"

    def __str__(self) -> str:
        return self.name


class Chore(Task):
    """An import, an undo or an export that is too long for a request."""

    class Kind(models.TextChoices):
        IMPORT = "import"
        UNDO = "undo"
        EXPORT = "export"

    #: An export only reads, so it need not wait for the others.
    lane = models.Case(
        models.When(kind="export", then=models.Value("read")), default=models.Value("")
    )

    kind = models.CharField(max_length=6, choices=Kind)
    name = models.CharField("task", max_length=300)
    arguments = models.JSONField(default=dict)
    #: The file that is to be imported, or that was exported.
    content = models.BinaryField()
    author = author_field()
    percent = models.PositiveSmallIntegerField(default=0)
    outcome = models.TextField(blank=True)
    change = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ("view",)
        verbose_name = "long task"

    def __str__(self) -> str:
        return self.name
