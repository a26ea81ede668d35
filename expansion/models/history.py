"""Who changed what in the glossary, and when."""

from django.db import models

from expansion.models.glossary import author_field


class Change(models.Model):
    """One act, undone as a whole: a saved form, a bulk action, a merge, an import."""

    author = author_field()
    time = models.DateTimeField(auto_now_add=True)
    #: Never quotes a user's text. That is for edits, which are deleted with the text.
    summary = models.CharField("change", max_length=300)
    undone_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.summary


class Edit(models.Model):
    """One row's part in a change."""

    change = models.ForeignKey(Change, models.CASCADE, related_name="edits")
    table = models.CharField(max_length=40)
    row = models.BigIntegerField()
    #: The whole row. None before it was made, and after it was deleted.
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    #: What the row belongs to. These outlive it, so they are no foreign keys.
    subject = models.CharField(max_length=400)
    key = models.CharField(max_length=80, db_index=True)
    #: The key before the edit. Empty for a row that the edit made.
    former_key = models.CharField(max_length=80, default="", db_index=True)
    expansion = models.BigIntegerField(null=True, db_index=True)
    origin = models.CharField(max_length=100, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.subject
