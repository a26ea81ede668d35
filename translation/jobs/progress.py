"""How far a job has come."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from icetea_site.base.tasks.base import Task
from translation.models import Job

#: The pace is that of the recent past, so that a pause or a busy spell is soon forgotten.
RECENT = timedelta(seconds=60)
SECONDS_BEFORE_A_GUESS = 2


@dataclass(frozen=True)
class Progress:
    status: Task.Status
    done: int
    total: int
    seconds_left: int | None
    error: str

    @property
    def active(self) -> bool:
        return self.status in Task.ACTIVE


def of(job: Job) -> Progress:
    # The status comes first: if it says finished, whatever is read after it is complete.
    status, now = job.status, timezone.now()
    recent = Q(translated__gte=now - RECENT)
    counts = job.sentences.aggregate(
        total=Count("pk"),
        done=Count("translated"),
        recent=Count("pk", filter=recent),
        since=Min("translated", filter=recent),
    )
    seconds = (now - counts["since"]).total_seconds() if counts["since"] else 0
    left = None
    if status in Task.ACTIVE and seconds >= SECONDS_BEFORE_A_GUESS:
        left = round((counts["total"] - counts["done"]) * seconds / counts["recent"])
    error = job.error if status == Task.Status.FAILED else ""
    return Progress(status, counts["done"], counts["total"], left, error)
