"""Making a job, and what its owner can do to it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from more_itertools import chunked

from expansion.core.analysis import Analysis, Choice, Span
from expansion.core.glossary import key
from expansion.glossary import signals
from icetea_site import __version__
from icetea_site.base import storage
from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import Task
from translation.core.marks import Mark, marks_of, revise
from translation.core.options import Options
from translation.core.units import Unit
from translation.documents import Document
from translation.models import Job, Part, Sentence, records
from translation.pipeline import admission, translating

SENTENCES_IN_A_PART = 32
PARTS_THAT_COME_SOON = 4


@dataclass(frozen=True)
class Owner:
    """A user, a browser without an account, or a user in a browser that once had none."""

    user: User | None = None
    visitor: str = ""

    def jobs(self) -> QuerySet[Job]:
        mine = Q(pk__in=[])
        if self.user:
            mine |= Q(owner=self.user)
        if self.visitor:
            mine |= Q(owner=None, visitor=self.visitor)
        return Job.objects.filter(mine)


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
) -> Job:
    """Queue a text, keeping the edits made in a `previous` job. Raises `admission.Refused`."""
    admission.check_size(text)
    admission.check_content(text)
    job = new(options, owner, choices, previous)
    job.title, job.text = Job.title_of(text), text
    analysis = translating.analyse(text, job.options, choices=choices)
    sentences = sentences_of(job, analysis)
    with transaction.atomic():
        job.save()
        plan(job, analysis, sentences)
    return job


def plan(job: Job, analysis: Analysis, sentences: Sequence[Sentence]) -> None:
    """Store the sentences, and queue them in parts."""
    if job.previous and job.previous.language == job.language:
        _carry_edits(job.previous, sentences)
    parts = []
    for number, run in enumerate(chunked(sentences, SENTENCES_IN_A_PART)):
        parts.append(Part(job=job, priority=_priority(number)))
        for sentence in run:
            sentence.part = parts[-1]
    Part.objects.bulk_create(parts)
    Sentence.objects.bulk_create(sentences)
    queue.submit(*parts)
    if not job.confidential:
        signals.text_submitted.send(Job, analysis=analysis, origin=job.origin)


def forget(instance: Job, **kwargs: Any) -> None:
    transaction.on_commit(storage.scrub, robust=True)


def _priority(number: int) -> Task.Priority:
    """Every job's beginning goes before any job's end, so no short job waits for a long one."""
    if number == 0:
        return Task.Priority.NOW
    return Task.Priority.SOON if number <= PARTS_THAT_COME_SOON else Task.Priority.LATER


def sentences_of(job: Job, analysis: Analysis, document: Document | None = None) -> list[Sentence]:
    marks = marks_of(analysis, job.language)
    starts = [mark.start for mark in marks]
    return [
        Sentence(
            job=job,
            position=position,
            start=unit.start,
            end=unit.end,
            phrases=dict.fromkeys(segment.stretches, ""),
            unit_data=records.dump(Unit, unit),
            marks_data=records.dump(
                list[Mark], marks[bisect_left(starts, unit.start) : bisect_left(starts, unit.end)]
            ),
        )
        for position, segment in enumerate(translating.segments(analysis, document))
        for unit in [segment.unit]
    ]


def _carry_edits(previous: Job, sentences: Sequence[Sentence]) -> None:
    """The nth occurrence of a sentence gets the edit of its nth occurrence before."""
    edits: dict[str, list[str]] = {}
    for start, end, edit in previous.sentences.values_list("start", "end", "edit").reverse():
        edits.setdefault(previous.text[start:end], []).append(edit)
    for sentence in sentences:
        if earlier := edits.get(sentence.job.text[sentence.start : sentence.end]):
            sentence.edit = earlier.pop()


def correct(job: Job, choice: Choice, *, undo: bool = False) -> None:
    """Apply or withdraw a choice, and translate again the sentences that it changes."""
    while True:
        # The analysis is too slow to hold a lock for, so start again if another choice came first.
        job.refresh_from_db(fields=["choices_data"])
        choices = revise(job.choices, choice, undo=undo)
        analysis = translating.analyse(job.text, job.options, choices=choices)
        fresh = {(s.start, s.end): s for s in sentences_of(job, analysis)}
        with transaction.atomic():
            unchanged = Job.objects.filter(pk=job.pk, choices_data=job.choices_data)
            job.choices_data = records.dump(list[Choice], choices)
            if unchanged.update(choices_data=job.choices_data):
                _replace_affected(job, fresh, key(choice.abbreviation))
                if not job.confidential:
                    signals.mention_corrected.send(
                        Job, analysis=analysis, origin=job.origin, choice=choice, user=job.owner
                    )
                return


def _replace_affected(job: Job, fresh: dict[tuple[int, int], Sentence], short: str) -> None:
    def meanings(sentence: Sentence) -> list[tuple[int, str, str]]:
        return [
            (m.start, m.expansion, m.state) for m in sentence.marks if key(m.abbreviation) == short
        ]

    affected = []
    for old in job.sentences.exclude(marks_data=[]).defer("outcome_data"):
        new = fresh.get((old.start, old.end))
        if new is None or not meanings(old):
            continue
        if meanings(old) != meanings(new) or old.unit.first != new.unit.first:
            new.pk, new.part_id = old.pk, old.part_id
            affected.append(new)
    # Parts first: a worker that is on one of them can then no longer store what it has.
    parts = job.parts.filter(pk__in={sentence.part_id for sentence in affected})
    parts.update(priority=Task.Priority.NOW)
    queue.restart(parts)
    fields = ["unit_data", "marks_data", "outcome_data", "translated", "picked", "suggestion"]
    for sentence in affected:
        sentence.save(update_fields=fields)


def pick(sentence: Sentence, method: str) -> None:
    """Use another method's candidate, in place of the choice and of any edit."""
    outcome = sentence.outcome
    texts = {c.method: c.text for c in outcome.candidates if c.text} if outcome else {}
    if outcome is None or method not in texts:
        raise admission.Refused("This sentence has no such candidate.")
    sentence.picked = "" if method == outcome.choice else method
    sentence.suggestion, sentence.edit = texts[method], ""
    current = Sentence.objects.filter(pk=sentence.pk, translated=sentence.translated)
    current.update(picked=sentence.picked, suggestion=sentence.suggestion, edit="")


def edit(sentence: Sentence, text: str) -> None:
    """An empty text, or the suggestion itself, withdraws the edit."""
    text = " ".join(text.split())
    sentence.edit = "" if text == sentence.suggestion else text
    sentence.save(update_fields=["edit"])


def cancel(job: Job) -> None:
    queue.cancel(job.parts.all())


def retry(job: Job) -> None:
    queue.restart(job.parts.filter(status__in=[Task.Status.FAILED, Task.Status.CANCELLED]))


def translation(job: Job) -> str:
    """The whole text, with any sentence that is not translated yet left in English."""
    sentences = job.sentences.only("job", "start", "end", "suggestion", "edit")
    return translating.assemble(
        job.text,
        [Span(s.start, s.end) for s in sentences],
        [s.translation or job.text[s.start : s.end] for s in sentences],
    )


def marks(job: Job) -> list[Mark]:
    rows = job.sentences.exclude(marks_data=[]).values_list("marks_data", flat=True)
    return records.load(list[Mark], [mark for row in rows for mark in row])
