"""The report on a job's abbreviations, in the English and in the translation."""

from expansion.core import consistency
from expansion.core.consistency import Remark
from expansion.core.spelled import abbreviations_only
from translation.core import languages, renderings
from translation.jobs import analyses, recalling
from translation.models import Job


def report(job: Job) -> dict[str, list[Remark]]:
    if not job.sentences.exists():
        return {"english": [], "translation": []}
    analysis, _ = recalling.apply(analyses.of(job), job.choices, job.recalled, job.options)
    rows = job.sentences.exclude(marks_data=[]).only("job", "unit_data", "edit", "suggestion")
    sentences = ((sentence.unit, sentence.translation) for sentence in rows)
    return {
        "english": consistency.review(abbreviations_only(analysis)),
        "translation": renderings.review(sentences, analysis.listed, languages.get(job.language)),
    }
