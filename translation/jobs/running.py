"""What a worker does with a part of a job."""

from django.utils import timezone
from more_itertools import chunked

from icetea_site.base.tasks.base import TaskError
from translation import jobs
from translation.core.engines.base import EngineError
from translation.core.results import Outcome
from translation.engines import registry
from translation.models import Job, Part, Sentence, records
from translation.pipeline import translating

#: Few enough that sentences appear steadily, and that a killed worker loses little.
SENTENCES_IN_A_STEP = 8


def do(part: Part) -> None:
    try:
        (_plan if part.plans else _translate)(part)
    except EngineError as error:
        raise TaskError(f"The engine “{part.job.engine}” failed. {error}") from error


def _plan(part: Part) -> None:
    job = part.job
    if not job.sentences.exists():
        analysis = translating.analyse(job.text, job.options, choices=job.choices)
        sentences = jobs.sentences_of(job, analysis, job.upload.read())
        with part.step():
            jobs.plan(job, analysis, sentences)


def _translate(part: Part) -> None:
    job = part.job
    # A chat server takes a sentence at a time, and may be so slow that eight look like a stall.
    step = min(SENTENCES_IN_A_STEP, registry.engine(job.engine, job.language).limits.sentences)
    for sentences in chunked(part.sentences.filter(translated=None), step):
        batch = [translating.Segment(s.unit, list(s.phrases)) for s in sentences]
        results = translating.translate(batch, job.options)
        with part.step():
            for sentence, result in zip(sentences, results, strict=True):
                Sentence.objects.filter(pk=sentence.pk).update(
                    outcome_data=records.dump(Outcome, result.outcome),
                    suggestion=result.outcome.translation,
                    phrases=result.phrases,
                    translated=timezone.now(),
                )
    model = translating.language_model(job.language)
    if model and model.name != job.language_model:
        Job.objects.filter(pk=job.pk).update(language_model=model.name)
