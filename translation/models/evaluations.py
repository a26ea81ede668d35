"""A comparison of the methods on a parallel text that somebody uploaded."""

from django.db import models
from django.urls import reverse

from icetea_site.base.tasks.base import Task


class Evaluation(Task):
    lane = models.F("engine")

    name = models.CharField(max_length=255)
    #: A user's name, which outlasts the account.
    author = models.CharField(max_length=150)
    language = models.CharField(max_length=10)
    engine = models.CharField(max_length=100)
    style = models.CharField(max_length=20)
    #: The pairs of lines, by document. Emptied once there is a report, which has only figures.
    text = models.JSONField(null=True)
    stage = models.CharField(max_length=40, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(null=True)

    class Meta:
        ordering = ("-created",)
        default_permissions = ("add",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation", args=[self.pk])
