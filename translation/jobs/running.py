"""What a worker does with a part of a job."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone
from more_itertools import chunked

from icetea_site.base.tasks.base import Task, TaskError, take_back
from translation.core.engines import managed
from translation.core.engines.base import EngineError
from translation.core.results import Outcome
from translation.engines import registry
from translation.jobs import creating, editing, reusing
from translation.models import Job, Part, Sentence, records
from translation.pipeline import translating

#: Few enough that sentences appear steadily, and that a killed worker loses little.
SENTENCES_IN_A_STEP = 8


def do(part: Part) -> None:
    def note(why: str) -> None:
        part.record(waiting=why)

    managed.on_wait.set(note)
    try:
        note("")
        (_plan if part.plans else _translate)(part)
    except EngineError as error:
        if error.retry:
            # The engine is down, and each of the other parts would take minutes to find that out.
            others = part.job.parts.filter(status=Task.Status.QUEUED)
            with part.step():
                take_back(others, Task.Status.FAILED, error=str(error), ended=timezone.now())
        raise TaskError(str(error)) from error


def _plan(part: Part) -> None:
    job = part.job
    if not job.sentences.exists():
        plan = creating.Plan(job, job.upload.read())
        with part.step():
            plan.store()


def _segments(job: Job, sentences: Sequence[Sentence]) -> list[translating.Segment]:
    earlier = job.sentences.filter(position__in=[s.position - 1 for s in sentences], comment=False)
    after = {
        row.position + 1: row.unit_data["text"]
        for row in earlier.only("position", "unit_data", "job")
    }
    return [
        translating.Segment(
            s.unit,
            list(s.phrases),
            s.comment,
            before="" if s.comment else after.get(s.position, ""),
        )
        for s in sentences
    ]


def _translate(part: Part) -> None:
    job, waiting = part.job, part.sentences.filter(translated=None)
    with part.step():
        for sentence in reusing.fill(job, list(waiting.select_for_update())):
            sentence.flagged = bool(editing.problems(sentence))
            sentence.save()
    if not waiting.exists():
        return
    # A chat server takes a sentence at a time, and may be so slow that eight look like a stall.
    step = min(SENTENCES_IN_A_STEP, registry.engine(job.engine, job.language).limits.sentences)
    for sentences in chunked(waiting.all(), step):
        # A file's other candidates are made when somebody opens them, since engines bill for each.
        all_methods = not job.filename or any(sentence.picked for sentence in sentences)
        batch = _segments(job, sentences)
        results = translating.translate(batch, job.options, all_methods=all_methods)
        with part.step():
            # Read again, because a translator may have typed in one meanwhile.
            rows = job.sentences.filter(pk__in=[s.pk for s in sentences]).select_for_update()
            for sentence, result in zip(rows, results, strict=True):
                _store(sentence, result)
    model = translating.language_model(job.language)
    if model and model.name != job.language_model:
        Job.objects.filter(pk=job.pk).update(language_model=model.name)
    if failed := waiting.first():
        raise TaskError(failed.failure)


def _store(sentence: Sentence, result: translating.Result) -> None:
    """A translation is replaced only by a new one, never by a failure."""
    if sentence.origin == Sentence.Origin.MEMORY:
        return
    outcome, sentence.failure = result.outcome, result.failure
    if outcome is None:
        sentence.origin, sentence.translated = Sentence.Origin.WITHHELD, timezone.now()
    elif not result.failure:
        texts: dict[str, str] = {c.method: c.text for c in outcome.candidates if c.text}
        if sentence.picked and sentence.picked not in texts:
            # The candidate that the translator picked is not on offer this time. Its text stays.
            sentence.edit, sentence.picked = sentence.edit or sentence.suggestion, ""
        sentence.outcome_data = records.dump(Outcome, outcome)
        sentence.suggestion = texts[sentence.picked] if sentence.picked else outcome.translation
        sentence.phrases, sentence.translated = dict(result.phrases), timezone.now()
    sentence.flagged = bool(editing.problems(sentence))
    sentence.save()


def complete(sentence: Sentence) -> None:
    """Add the candidates that were spared, leaving the translation as it is. Raises EngineError."""
    outcome = sentence.outcome
    spared = not outcome.complete if outcome else sentence.origin == Sentence.Origin.MEMORY
    if not spared or sentence.translated is None:
        return
    segment = replace(_segments(sentence.job, [sentence])[0], stretches=())
    [result] = translating.translate([segment], sentence.job.options, all_methods=True)
    if result.outcome is None:
        return
    outcome = outcome or result.outcome
    candidates = {c.method: c for c in (*result.outcome.candidates, *outcome.candidates)}
    sentence.outcome = replace(
        result.outcome,
        candidates=tuple(candidates.values()),
        choice=outcome.choice,
        reason=outcome.reason,
    )
    unchanged = Sentence.objects.filter(pk=sentence.pk, translated=sentence.translated)
    unchanged.update(outcome_data=records.dump(Outcome, sentence.outcome))
