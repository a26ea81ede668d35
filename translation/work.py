"""What a worker does with a part of a job."""

from django.utils import timezone
from more_itertools import chunked

from icetea_site.tasks.base import TaskError
from translation import intake, service, stored
from translation.core.engines.base import EngineError
from translation.core.results import Outcome
from translation.models import Job, Part, Sentence

#: Few enough that sentences appear steadily, and that a killed worker loses little.
SENTENCES_IN_A_STEP = 8


def translate_part(part: Part) -> None:
    job = part.job
    try:
        # Again, since an engine may have been removed or moved off the machine meanwhile.
        translator = service.translator(intake.settle(job.options))
        model = service.language_model(job.language)
        for sentences in chunked(part.sentences.filter(translated=None), SENTENCES_IN_A_STEP):
            outcomes = translator.translate([sentence.unit for sentence in sentences])
            with part.step():
                for sentence, outcome in zip(sentences, outcomes, strict=True):
                    Sentence.objects.filter(pk=sentence.pk).update(
                        outcome_data=stored.dump(Outcome, outcome),
                        suggestion=outcome.translation,
                        translated=timezone.now(),
                    )
    except EngineError as error:
        raise TaskError(f"The engine “{job.engine}” failed. {error}") from error
    except intake.Refused as error:
        raise TaskError(str(error)) from error
    Job.objects.filter(pk=job.pk).update(language_model=model.name if model else "")
