from typing import Any

from django.db import models, transaction

from icetea_site.base.tasks.base import Task
from translation.core.engines.base import Engine
from translation.core.engines.server import on_this_machine

#: The bundled engine, which has no row.
COMPACT = "compact"


class ConfiguredEngine(models.Model):
    """An engine that passed its trial. `translation.engines.installing` makes and changes these."""

    class Kind(models.TextChoices):
        LOCAL = "local", "Local model"
        LIBRETRANSLATE = "libretranslate", "LibreTranslate"
        DEEPL = "deepl", "DeepL"
        CHAT = "chat", "Chat server"

    name = models.SlugField(unique=True, help_text="What translators and scripts choose it by.")
    kind = models.CharField(max_length=20, choices=Kind)
    model = models.CharField(
        max_length=500,
        blank=True,
        help_text="A chat server's name for its model, or where a local model came from.",
    )
    address = models.CharField(
        max_length=500,
        blank=True,
        help_text="Such as http://localhost:5000. DeepL's is https://api.deepl.com, "
        "or https://api-free.deepl.com for a free key.",
    )
    key = models.CharField(max_length=500, blank=True, serialize=False)
    keeps_text_here = models.BooleanField(
        "keeps text on this machine",
        default=False,
        help_text="Tick this only if you know that the server runs on this machine and passes "
        "nothing on. A local address may be a tunnel or a gateway. Until it is ticked, the server "
        "gets no confidential text.",
    )
    languages = models.JSONField(default=list, blank=True)
    default_for = models.JSONField(default=list, blank=True)
    enabled = models.BooleanField("switched on", default=True)

    placeholder = models.CharField(max_length=20, default=Engine.placeholder, editable=False)
    #: A local model's, under engines/ in the home. It is named after its contents.
    folder = models.CharField(max_length=20, blank=True, editable=False)
    gist_only = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "engine"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """A language has one default, so this engine takes its own from any other."""
        super().save(*args, **kwargs)
        others = ConfiguredEngine.objects.exclude(pk=self.pk)
        for other in others if self.enabled else ():
            left = [code for code in other.default_for if code not in self.default_for]
            others.filter(pk=other.pk).update(default_for=left)

    @property
    def remote(self) -> bool:
        stays = self.keeps_text_here and on_this_machine(self.address)
        return self.kind != self.Kind.LOCAL and not stays


class Installation(Task):
    """A model that a worker downloads, converts and tries."""

    lane = models.F("source")

    source = models.CharField(
        "model",
        max_length=500,
        help_text="A language such as fr, for its recommended model; a name on huggingface.co, "
        "such as google-t5/t5-small; or a folder on the server.",
    )
    name = models.SlugField(
        blank=True,
        db_index=False,
        help_text="Optional. An engine that has this name already is replaced.",
    )
    #: The site began it unasked, so it counts only if it beats the compact engine.
    automatic = models.BooleanField(default=False, editable=False)
    stage = models.CharField(max_length=600, blank=True, editable=False)
    percent = models.PositiveSmallIntegerField(null=True, editable=False)
    outcome = models.TextField(blank=True, editable=False)
    #: The translation page has said how it ended.
    told = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "model installation"
        ordering = ["-created"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.source


class EnginePiece(models.Model):
    """A stretch of an installed engine's file, from which another host makes its own copy."""

    folder = models.CharField(max_length=20, db_index=True)
    file = models.CharField(max_length=100)
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.folder}/{self.file}"
