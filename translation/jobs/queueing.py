"""Deciding when a job's parts run: their turns, cancelling, and trying again."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import Task, take_back
from translation.engines import registry
from translation.models import Job
from translation.pipeline import admission

PARTS_THAT_COME_SOON = 4


def priority(number: int) -> Task.Priority:
    """Of a job's nth part. Jobs take turns, so a short text does not wait for a long file."""
    if number == 0:
        return Task.Priority.NOW
    return Task.Priority.SOON if number <= PARTS_THAT_COME_SOON else Task.Priority.LATER


def run_again(job: Job, parts: Sequence[UUID]) -> None:
    """Queue the parts with these keys, which take their turns as a new job's would."""
    for level in Task.Priority:
        keys = [pk for number, pk in enumerate(parts) if priority(number) == level]
        job.parts.filter(pk__in=keys).update(priority=level)
    queue.restart(job.parts.filter(pk__in=parts))


def resume(job: Job, parts: Sequence[UUID]) -> None:
    """As `run_again`, but in a cancelled job these parts wait with the others."""
    if parts and job.status == Task.Status.CANCELLED:
        take_back(job.parts.filter(pk__in=parts), Task.Status.CANCELLED)
    elif parts:
        run_again(job, parts)


def cancel(job: Job) -> None:
    queue.cancel(job.parts.all())


def stop_sending(jobs: QuerySet[Job]) -> None:
    """Cancel those that still have sentences to send to a remote engine."""
    remote = {offer.name for offer in registry.offers() if offer.remote}
    for job in jobs.filter(engine__in=remote, parts__status__in=Task.ACTIVE).only("pk").distinct():
        cancel(job)


def stand_in(job: Job) -> registry.Offer | None:
    """The engine that Retry uses when the job's own is gone or no longer allowed for it.

    It is always one on this machine, since nobody agreed to send this text anywhere else.
    """
    offers = [offer for offer in registry.offers() if offer.language == job.language]
    if any(o.name == job.engine and not (o.remote and job.confidential) for o in offers):
        return None
    return next((offer for offer in offers if not offer.remote), None)


def retry(job: Job, engine: str = "") -> None:
    """Translate what is left, with another engine if one is named. Raises `admission.Refused`."""
    other = stand_in(job)
    wanted = engine or (other.name if other else job.engine)
    job.engine = admission.settle(replace(job.options, engine=wanted, glossary="")).engine
    stopped = job.parts.filter(status__in=[Task.Status.FAILED, Task.Status.CANCELLED])
    with transaction.atomic():
        job.save(update_fields=["engine"])
        run_again(job, list(stopped.order_by("created").values_list("pk", flat=True)))
