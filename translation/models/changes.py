"""What is remembered of a translator's changes, beyond the sentences themselves."""

from django.db import models

from translation.models.jobs import Job


class Correction(models.Model):
    """A meaning that was chosen in one job, kept to help the later jobs of the same owner."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="corrections")
    #: The abbreviation, as `key()` writes it.
    key = models.CharField(max_length=100, db_index=True)
    expansion = models.TextField()
    #: The words around its mentions, with spaces between them.
    words = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Correction in {self.job_id}"


class Replacement(models.Model):
    """A search and replace, kept so that it can be undone."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="replacements")
    old = models.TextField()
    new = models.TextField()
    #: For each changed sentence: its position, its edit and whether that was confirmed, and the
    #: text that replaced it.
    changes = models.JSONField()

    class Meta:
        ordering = ("pk",)
        default_permissions = ()

    def __str__(self) -> str:
        return f"Replacement in {self.job_id}"
