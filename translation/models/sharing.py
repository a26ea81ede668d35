"""Who else sees a job: the glossary's annotators, or a colleague."""

from django.conf import settings
from django.db import models

from translation.models.jobs import Job


class Share(models.Model):
    """A text that was given to the glossary. It outlives its job, so it can still be withdrawn."""

    #: The job's `origin`, which all that was learned from the text carries.
    origin = models.CharField(max_length=60, unique=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="share")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    visitor = models.CharField(max_length=64, blank=True, db_index=True)
    title = models.CharField(max_length=255)
    series = models.UUIDField(db_index=True)
    #: Set when the job is deleted: checksums by which the text is known if it is sent again.
    sketch = models.JSONField(default=list)

    class Meta:
        ordering = ("-pk",)
        default_permissions = ()

    def __str__(self) -> str:
        return self.origin


class Colleague(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="colleagues")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    may_revise = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=("job", "user"), name="colleague_once")]

    def __str__(self) -> str:
        return f"Colleague on {self.job_id}"
