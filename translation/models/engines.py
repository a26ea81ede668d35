from typing import Any

from django.db import models, transaction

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
        help_text="For a local model, a hub name or a folder on the server: saving installs it, "
        "which can take minutes. For a chat server, the name of its model.",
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
