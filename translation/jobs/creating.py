"""Making a job, and storing its sentences for the workers."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from more_itertools import chunked

from expansion.core.analysis import Analysis, Choice
from expansion.core.glossary import Expansion, key
from expansion.core.spelled import with_spelled_out
from icetea_site import __version__
from icetea_site.base.tasks import queue
from translation.core.marks import Mark, marks_of
from translation.core.options import Options
from translation.core.units import Unit
from translation.documents import Document
from translation.jobs import analyses, editing, queueing, recalling, reusing, sharing, versions
from translation.jobs.owners import Owner
from translation.models import Job, Part, Sentence, StoredAnalysis, records
from translation.pipeline import admission, translating

SENTENCES_IN_A_PART = 32
#: The same request within this time is the second half of a double click.
DOUBLE_CLICK = timedelta(seconds=5)


def new(
    options: Options, owner: Owner, choices: Sequence[Choice] = (), previous: Job | None = None
) -> Job:
    """Not saved, and with no text yet. Raises `admission.Refused`."""
    return Job(
        **asdict(admission.settle(options)),
        owner=owner.user,
        visitor="" if owner.user else owner.visitor,
        choices_data=records.dump(list[Choice], list(choices)),
        previous=previous,
        version=__version__,
    )


def create(
    text: str,
    options: Options,
    owner: Owner,
    choices: Sequence[Choice] = (),
    previous: Job | None = None,
    *,
    shared: bool = False,
    clicked: bool = False,
) -> Job:
    """Queue a text, keeping the work done in a `previous` job. Raises `admission.Refused`.

    If it was `clicked` for on the page, a double click gives the one job twice.
    """
    admission.check_size(text)
    admission.check_content(text)
    job = new(options, owner, choices, previous)
    job.title, job.text = Job.title_of(text), text
    versions.carry_terms(job)
    plan = Plan(job)
    with transaction.atomic():
        if clicked and (twin := just_made(job, owner, shared)):
            return twin
        save(job, owner, shared)
        plan.store()
    return job


def just_made(job: Job, owner: Owner, shared: bool) -> Job | None:
    names = [*vars(job.options), "title", "text", "previous"]
    twins = owner.jobs().filter(
        **{name: getattr(job, name) for name in names},
        share__isnull=job.confidential or not shared,
        created__gte=timezone.now() - DOUBLE_CLICK,
    )
    return next((twin for twin in twins if twin.choices_data == job.choices_data), None)


def save(job: Job, owner: Owner, shared: bool) -> None:
    """Store a new job, and settle who may see its text."""
    versions.join_series(job, owner)
    job.save()
    versions.carry_colleagues(job)
    if job.confidential:
        sharing.withdraw(sharing.of_the_text(job, owner))
        reusing.keep_secret(job, owner)
        queueing.stop_sending(owner.jobs().filter(Q(series=job.series) | Q(text=job.text)))
    elif shared:
        sharing.share(job)


class Plan:
    """A job's sentences. Making them is slow, so it is done before the transaction that stores."""

    def __init__(self, job: Job, document: Document | None = None) -> None:
        self._job = job
        self._analysis = translating.analyse(document or job.text, job.options)
        self._packed = analyses.pack(self._analysis)
        recalled = recalling.recall(self._analysis, Owner.of(job), job.options)
        job.recalled_data = records.dump(list[Choice], recalled)
        chosen, starts = as_meant(job, self._analysis)
        segments = translating.segments(chosen, job.language, document)
        self._sentences = sentences_of(job, chosen, starts, enumerate(segments))
        versions.carry_work(job, self._sentences)
        for sentence in reusing.fill(job, self._sentences):
            sentence.flagged = bool(editing.problems(sentence))

    def store(self) -> None:
        job, parts = self._job, []
        for number, run in enumerate(chunked(self._sentences, SENTENCES_IN_A_PART)):
            parts.append(Part(job=job, priority=queueing.priority(number)))
            for sentence in run:
                sentence.job, sentence.part = job, parts[-1]
        Part.objects.bulk_create(parts)
        Sentence.objects.bulk_create(self._sentences)
        reusing.remember(job, (sentence for sentence in self._sentences if sentence.edit))
        if job.confidential:
            reusing.keep_sentences_secret(job, self._sentences)
        job.save(update_fields=["recalled_data"])
        StoredAnalysis(job=job, data=self._packed).save()
        own = translating.choose(self._analysis, job.choices, job.options)
        recalling.remember(job, own, {key(choice.abbreviation) for choice in job.choices})
        queue.submit(*parts)
        sharing.announce(job, self._analysis)


def as_meant(job: Job, analysis: Analysis) -> tuple[Analysis, set[int]]:
    """With the job's choices and terms, and the offsets at which a recalled choice holds."""
    if job.terms:
        analysis = with_spelled_out(analysis, [Expansion("", english) for english in job.terms])
    chosen, starts = recalling.apply(analysis, job.choices, job.recalled, job.options)
    return translating.with_own_terms(chosen, job.terms, job.language), starts


def sentences_of(
    job: Job,
    analysis: Analysis,
    recalled: Collection[int],
    segments: Iterable[tuple[int, translating.Segment]],
) -> list[Sentence]:
    """An unsaved row for each position and its segment."""
    marks = marks_of(analysis, job.language, recalled)
    starts = [mark.start for mark in marks]
    sentences = []
    for position, segment in segments:
        unit = segment.unit
        its_marks = marks[bisect_left(starts, unit.start) : bisect_left(starts, unit.end)]
        sentence = Sentence(
            job=job,
            position=position,
            start=unit.start,
            end=unit.end,
            unit_data=records.dump(Unit, unit),
            marks_data=records.dump(list[Mark], its_marks),
            phrases=dict.fromkeys(segment.stretches, ""),
            comment=segment.comment,
        )
        if given := translating.Result(segment).text():
            sentence.origin = Sentence.Origin.LISTED if segment.listed else Sentence.Origin.FILE
            sentence.suggestion, sentence.translated = given, timezone.now()
        sentences.append(sentence)
    return sentences
