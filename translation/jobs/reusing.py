"""A job and the translation memory: what it gives, what it is given, and what it is offered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F
from django.utils import timezone
from more_itertools import chunked

from expansion.models import Glossary
from expansion.models.glossary import BATCH
from translation.core import languages, recurring
from translation.core.literals import MARKER
from translation.jobs.owners import Owner
from translation.memory.finding import Shelf
from translation.models import Job, Remembered, Sentence

Origin = Sentence.Origin
#: The fields of a sentence that `fill` sets.
FILLED = ("origin", "suggestion", "translated", "failure")
#: A tag's number has up to this many more digits in one place of a file than in another.
_TAG_DIGITS = 5


@dataclass(frozen=True)
class Offer:
    pk: int
    percent: int
    source: str
    target: str
    #: Why the same sentence was not applied.
    caveat: str


def _client(job: Job) -> int | None:
    return Glossary.objects.filter(name=job.options.client).values_list("pk", flat=True).first()


def _is_secret(job: Job) -> bool:
    return Job.objects.filter(series=job.series, confidential=True).exists()


def shelf(job: Job, reader: Owner) -> Shelf:
    client = _client(job)
    # A job whose client has been renamed or deleted does not become a job for no client.
    return Shelf(reader.memories(), client or (0 if job.glossary else None), job.language)


def _source(sentence: Sentence) -> str:
    return sentence.job.text[sentence.start : sentence.end]


def remember(job: Job, sentences: Iterable[Sentence]) -> None:
    """Keep the edits of saved sentences in their owner's memory, and forget withdrawn ones."""
    memory = None
    for sentence in sentences:
        rows, source = Remembered.objects.filter(sentence=sentence), _source(sentence)
        if not sentence.edit:
            rows.delete()
            continue
        # An edit that is marked as outdated was written for the earlier meanings.
        written_for = {mark.start: mark for mark in sentence.outdated}
        values = {
            "target": recurring.renumbered(sentence.edit, source),
            "meanings": recurring.meanings_of(written_for.get(m.start, m) for m in sentence.marks),
            "modified": timezone.now(),
        }
        if not rows.update(**values) and ((client := _client(job)) or not job.glossary):
            memory = memory or Owner.of(job).memory(client)
            memory.entries.create(
                sentence=sentence,
                language=job.language,
                source=recurring.renumbered(source, source),
                digest=recurring.digest(source),
                confidential=_is_secret(job),
                **values,
            )


def _caveat(entry: Remembered, sentence: Sentence) -> str:
    if entry.meanings is not None:
        return recurring.changed_meaning(entry.meanings, recurring.meanings_of(sentence.marks))
    # An imported sentence shows its meanings only by the terms that it has.
    language = languages.get(entry.language)
    for mark in (mark for mark in sentence.marks if mark.expansion):
        if not language.find(mark.term, entry.target):
            for other in mark.alternatives:
                if other.text != mark.expansion and language.find(other.term, entry.target):
                    return f"There {mark.abbreviation} meant “{other.text}”."
    return ""


def fill(job: Job, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Give sentences their earlier translations, without saving. Returns those that had one."""
    open_ones = [
        s for s in sentences if s.origin in (Origin.ENGINE, Origin.MEMORY) and not s.picked
    ]
    if not (open_ones and (own := shelf(job, Owner.of(job)))):
        return []
    filled = []
    for sentence, entries in zip(open_ones, own.same([*map(_source, open_ones)]), strict=True):
        others = (e for e in entries if not sentence.pk or e.sentence_id != sentence.pk)
        if entry := next((e for e in others if not _caveat(e, sentence)), None):
            sentence.suggestion = recurring.for_source(entry.target, _source(sentence))
            sentence.origin, sentence.failure = Origin.MEMORY, ""
            sentence.translated = timezone.now()
            filled.append(sentence)
    return filled


def repeats(sentence: Sentence) -> list[int]:
    """The positions of the job's other sentences that have the same words and no edit."""
    job, source = sentence.job, _source(sentence)
    slack = _TAG_DIGITS * len(MARKER.findall(source)) + 2
    alike = job.sentences.alias(size=F("end") - F("start")).filter(
        size__range=(len(source) - slack, len(source) + slack), edit=""
    )
    wanted = recurring.digest(source)
    return [
        position
        for position, start, end in alike.values_list("position", "start", "end")
        if position != sentence.position and recurring.digest(job.text[start:end]) == wanted
    ]


def offers(job: Job, sentences: Sequence[Sentence], reader: Owner) -> list[list[Offer]]:
    """From the reader's memories: a colleague is never shown the owner's other texts."""
    found = shelf(job, reader).close([*map(_source, sentences)])
    return [
        [
            Offer(entry.pk, match.percent, entry.source, target, _caveat(entry, sentence))
            for match in matches
            if (entry := match.entry).sentence_id != sentence.pk
            and (target := recurring.for_source(entry.target, _source(sentence)))
            != sentence.translation
        ]
        for sentence, matches in zip(sentences, found, strict=True)
    ]


def keep_secret(job: Job, owner: Owner) -> None:
    """A text that is now confidential leaves the client's memory, whichever version gave it."""
    versions = owner.jobs().filter(series=job.series)
    Remembered.objects.filter(sentence__job__in=versions).update(confidential=True)


def keep_sentences_secret(job: Job, sentences: Iterable[Sentence]) -> None:
    """As `keep_secret`, for what other texts gave of these sentences, in any language."""
    written = Remembered.objects.filter(memory__in=Owner.of(job).memories()).exclude(sentence=None)
    for digests in chunked({recurring.digest(_source(s)) for s in sentences}, BATCH):
        written.filter(digest__in=digests).update(confidential=True)


def gives_to_the_client(job: Job) -> bool:
    """Whether every translator can read the sentences that are edited or confirmed in this job."""
    shared = Owner.of(job).memories().filter(client=_client(job) or 0, shared=True)
    return shared.exists() and not _is_secret(job)
