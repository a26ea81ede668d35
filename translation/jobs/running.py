"""What a worker does with a part of a job."""

from django.utils import timezone
from more_itertools import chunked

from icetea_site.base.tasks.base import TaskError
from translation import jobs
from translation.core.engines.base import EngineError
from translation.core.results import Outcome
from translation.models import Job, Part, Sentence, records
from translation.pipeline import admission, phrases, translating

#: Few enough that sentences appear steadily, and that a killed worker loses little.
SENTENCES_IN_A_STEP = 8


def do(part: Part) -> None:
    try:
        (_plan if part.plans else _translate)(part)
    except EngineError as error:
        raise TaskError(f"The engine “{part.job.engine}” failed. {error}") from error
    except admission.Refused as error:
        raise TaskError(str(error)) from error


def _plan(part: Part) -> None:
    job = part.job
    if not job.sentences.exists():
        analysis = translating.analyse(job.text, job.options, choices=job.choices)
        sentences = jobs.sentences_of(job, analysis)
        document = job.upload.read()
        for sentence in sentences:
            sentence.phrases = dict.fromkeys(document.stretches(sentence.start, sentence.end), "")
        with part.step():
            jobs.plan(job, analysis, sentences)


def _translate(part: Part) -> None:
    job = part.job
    # Settled again, since an engine may have been removed or moved off the machine meanwhile.
    translator = translating.translator(admission.settle_engine(job.options))
    # A chat server takes a sentence at a time, and may be so slow that eight look like a stall.
    step = min(SENTENCES_IN_A_STEP, translator.engine.limits.sentences)
    for sentences in chunked(part.sentences.filter(translated=None), step):
        outcomes = translator.translate([sentence.unit for sentence in sentences])
        stretches = phrases.translate(translator, [(s.unit, list(s.phrases)) for s in sentences])
        with part.step():
            for sentence, outcome, its_phrases in zip(sentences, outcomes, stretches, strict=True):
                Sentence.objects.filter(pk=sentence.pk).update(
                    outcome_data=records.dump(Outcome, outcome),
                    suggestion=outcome.translation,
                    phrases=its_phrases,
                    translated=timezone.now(),
                )
    model = translating.language_model(job.language)
    if model and model.name != job.language_model:
        Job.objects.filter(pk=job.pk).update(language_model=model.name)
