"""Translation memories: the sentences that people have translated."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from expansion.models import Glossary
from translation.models.jobs import Sentence


class Memory(models.Model):
    """One translator's sentences for one client, or for no client."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    visitor = models.CharField(max_length=64, blank=True, db_index=True)
    # Unconstrained, so that a curator who deletes a glossary deletes nobody's sentences.
    client = models.ForeignKey(
        Glossary, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    shared = models.BooleanField(
        "the client's",
        default=False,
        help_text="Every translator can then use and read it, except what confidential jobs gave.",
    )

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = "translation memory"
        verbose_name_plural = "translation memories"

    def __str__(self) -> str:
        return f"{self.client_name}, by {self.owner or 'a visitor'}"

    @property
    def client_name(self) -> str:
        found = Glossary.objects.filter(pk=self.client_id or 0).first()
        return str(found or ("A deleted glossary" if self.client_id else "No client"))


class Remembered(models.Model):
    memory = models.ForeignKey(Memory, models.CASCADE, related_name="entries", db_index=False)
    #: Where it was written, and with which it is deleted. None if it was imported.
    sentence = models.OneToOneField(Sentence, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=10)
    #: Both as `core.recurring.renumbered` gives them. The source never changes.
    source = models.TextField()
    target = models.TextField()
    digest = models.CharField(max_length=32, db_index=True)
    #: What each abbreviation meant. None if an imported file did not say.
    meanings = models.JSONField(null=True)
    confidential = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    modified = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=("memory", "created"))]

    def __str__(self) -> str:
        return f"Sentence {self.pk} of a memory"
