"""A job's stored sentences, put together again."""

from expansion.core.analysis import Span
from translation.core.marks import Mark
from translation.models import Job, records
from translation.pipeline import translating


def translation(job: Job) -> str:
    """The whole text, with any sentence that is not translated left in English."""
    sentences = job.sentences.only("job", "start", "end", "suggestion", "edit")
    return translating.assemble(
        job.text,
        [Span(s.start, s.end) for s in sentences],
        [s.translation or job.text[s.start : s.end] for s in sentences],
    )


def marks(job: Job, *, comments: bool = True) -> list[Mark]:
    """Without their alternatives, which are most of the data. A sentence's own marks have them."""
    sentences = job.sentences.all() if comments else job.sentences.filter(comment=False)
    rows = sentences.exclude(marks_data=[]).values_list("marks_data", flat=True)
    return records.load(list[Mark], [mark | {"alternatives": ()} for row in rows for mark in row])
