"""Giving a text to the glossary's annotators and to learning, and taking it back.

The glossary hears of a job only through this module, and only once its owner has shared it.
"""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from expansion.annotation.models import Text
from expansion.annotation.sharing import at_stake
from expansion.core.analysis import Analysis, Choice
from expansion.core.spelled import abbreviations_only
from expansion.glossary import signals
from expansion.models import Sighting
from icetea_site.base import storage
from translation.jobs import analyses, likeness
from translation.jobs.owners import Owner
from translation.models import Job, Share
from translation.pipeline import translating
from translation.pipeline.admission import Refused


def is_shared(job: Job) -> bool:
    return Share.objects.filter(job=job).exists()


def share(job: Job) -> None:
    """A job that has no sentences yet is announced once it has. Raises `Refused`."""
    if job.confidential:
        raise Refused("A confidential text cannot be shared.")
    analysis = analyses.of(job) if job.sentences.exists() else None
    about = {name: getattr(job, name) for name in ("owner", "visitor", "title", "series")}
    with transaction.atomic():
        _, new = Share.objects.get_or_create(origin=job.origin, defaults={"job": job, **about})
        if new and analysis:
            announce(job, analysis)


def announce(job: Job, analysis: Analysis, correction: Choice | None = None) -> None:
    """Tell the glossary of a shared job, or of a correction in it.

    It gets the job's own choices. Those recalled from earlier jobs may be from private texts.
    """
    if not is_shared(job):
        return
    told = {"analysis": abbreviations_only(translating.choose(analysis, job.choices, job.options))}
    if correction:
        signals.mention_corrected.send(
            Job, **told, origin=job.origin, choice=correction, user=job.owner
        )
    else:
        signals.text_submitted.send(Job, **told, origin=job.origin)


def of_versions(series: UUID) -> list[Share]:
    """Also where the owner shared the same text for another language, which has its own series."""
    versions, found = Job.objects.filter(series=series), {series}
    if latest := versions.defer("text").first():
        namesakes = Owner.of(latest).shares().filter(title__in=versions.values("title"))
        for share in namesakes.exclude(series=series):
            if share.job:
                same = versions.filter(text=share.job.text).exists()
            else:
                same = any(share.sketch == likeness.sketch(job.text) for job in versions)
            found |= {share.series} if same else set()
    return list(Share.objects.filter(series__in=found))


def of_the_text(job: Job, owner: Owner) -> list[Share]:
    """The owner's shares that have much of this job's text, wherever it was typed or uploaded."""
    whole, part = likeness.checksums(job.text), likeness.sketch(job.text)
    previous = job.previous
    again = previous and likeness.are_versions(previous.text, job.text)
    series = {job.series, previous.series if previous and again else None}

    def has_it(share: Share) -> bool:
        if share.series in series or share.job is None:
            return share.series in series or likeness.holds(whole, share.sketch)
        its = likeness.checksums(share.job.text)
        return likeness.holds(its, part) or likeness.holds(whole, sorted(its)[: likeness.SAMPLES])

    return list(filter(has_it, owner.shares().select_related("job").iterator(50)))


def stakes(shares: Iterable[Share]) -> list[str]:
    """What goes with these texts if they are withdrawn."""
    return at_stake([share.origin for share in shares])


@transaction.atomic
def withdraw(shares: Sequence[Share]) -> None:
    for share in shares:
        signals.text_withdrawn.send(Job, origin=share.origin)


def forget(origin: str, **kwargs: Any) -> None:
    """Receives `text_withdrawn`, which a curator can send too."""
    Share.objects.filter(origin=origin).delete()


def outlive(instance: Job, **kwargs: Any) -> None:
    """Receives a job's `pre_delete`. What the glossary has of it stays until it is withdrawn."""
    shares = Share.objects.filter(job=instance)
    if shares.exists():
        if any(kept.objects.filter(origin=instance.origin).exists() for kept in (Text, Sighting)):
            shares.update(sketch=likeness.sketch(instance.text))
        else:
            shares.delete()
    transaction.on_commit(storage.scrub, robust=True)
