"""A job's abbreviation table as a file."""

from expansion.core.glossary import Expansion, key
from expansion.glossary import exchange
from expansion.glossary.exchange.tables import write_text
from translation import jobs
from translation.core.marks import table
from translation.models import Job


def csv(job: Job) -> bytes:
    """The table as the page shows it, under headings that a glossary import understands."""
    term = f"{job.language}_full"
    rows = (
        {
            "abbreviation": row.mark.abbreviation,
            "expansion": row.mark.expansion,
            term: row.mark.term,
            "mentions": str(row.count),
            "basis": row.mark.label,
            "confidence": f"{row.mark.confidence:.2f}",
        }
        for row in table(jobs.marks(job))
        if row.mark.is_abbreviation
    )
    return write_text(
        ["abbreviation", "expansion", term, "mentions", "basis", "confidence"], rows, ","
    )


def tbx(job: Job) -> bytes:
    """The meanings that the job uses, with their terms. An unknown abbreviation has none."""
    used: dict[tuple[str, str], Expansion] = {}
    for sentence in job.sentences.exclude(marks_data=[]).only("job", "unit_data"):
        for expansion in filter(None, (reading.expansion for reading in sentence.unit.readings)):
            used.setdefault((key(expansion.abbreviation), expansion.text), expansion)
    return exchange.write(used.values(), "tbx")
