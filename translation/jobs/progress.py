"""How far a job has come."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from icetea_site.base.tasks.base import Task
from translation.models import Job, Sentence
from translation.models.jobs import UNTRANSLATED
from translation.pipeline.translating import shortfall

#: The pace is that of the recent past, so that a pause or a busy spell is soon forgotten.
RECENT = timedelta(seconds=60)
SECONDS_BEFORE_A_GUESS = 2


@dataclass(frozen=True)
class Progress:
    status: Task.Status
    done: int
    total: int
    seconds_left: int | None
    #: How many sentences were not translated, and why; empty unless the job failed.
    error: str
    confirmed: int
    #: Sentences in comments, which were kept from a remote engine.
    withheld: int
    #: Why the work stands still just now.
    waiting: str

    @property
    def untranslated(self) -> int:
        return self.total - self.done

    @property
    def active(self) -> bool:
        return self.status in Task.ACTIVE


def of(job: Job) -> Progress:
    # The status comes first: if it says finished, whatever is read after it is complete.
    status, now = job.status, timezone.now()
    recent = Q(translated__gte=now - RECENT)
    counts = job.sentences.aggregate(
        total=Count("pk"),
        done=Count("pk", filter=~UNTRANSLATED),
        confirmed=Count("pk", filter=Q(confirmed=True)),
        withheld=Count("pk", filter=Q(origin=Sentence.Origin.WITHHELD, edit="")),
        recent=Count("pk", filter=recent),
        since=Min("translated", filter=recent),
    )
    seconds = (now - counts["since"]).total_seconds() if counts["since"] else 0
    left = None
    if status in Task.ACTIVE and seconds >= SECONDS_BEFORE_A_GUESS:
        left = round((counts["total"] - counts["done"]) * seconds / counts["recent"])
    done, total, error = counts["done"], counts["total"], ""
    if status == Task.Status.FAILED:
        error = f"{shortfall(total - done, total)} {job.error}" if total else job.error
    held_up = job.parts.filter(status=Task.Status.RUNNING).exclude(waiting="")
    waiting = held_up.values_list("waiting", flat=True).first() if status in Task.ACTIVE else ""
    confirmed, withheld = counts["confirmed"], counts["withheld"]
    return Progress(status, done, total, left, error, confirmed, withheld, waiting or "")
