"""Removing old jobs."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from icetea_site.base.tasks.base import Task
from translation.models import Job


def remove_old_jobs() -> None:
    if not settings.KEEP_DAYS:
        return
    old = Job.objects.filter(created__lt=timezone.now() - timedelta(days=settings.KEEP_DAYS))
    # One at a time, so that no user waits on a long transaction.
    for pk in old.exclude(parts__status__in=Task.ACTIVE).values_list("pk", flat=True):
        Job.objects.filter(pk=pk).delete()
