"""A job's list of abbreviations, for handing over with the translation."""

from collections.abc import Sequence
from contextlib import suppress

from expansion.core.analysis import Definition
from expansion.core.glossary import key
from translation import jobs
from translation.core.engines.base import EngineError
from translation.core.units import Unit
from translation.documents.abbreviation_list import Row
from translation.jobs import analyses
from translation.models import Job, Sentence
from translation.pipeline import translating


def own_list(job: Job) -> Sequence[Definition]:
    has_one = job.sentences.filter(origin=Sentence.Origin.LISTED).exists()
    return analyses.of(job).listed if has_one else ()


def rows(job: Job) -> list[Row]:
    """Sorted by short form. A doubtful or unknown abbreviation is listed without a guess."""
    found: dict[tuple[str, str], Row] = {}
    # Reviewers' comments are no part of the document, and a remote engine may not have them.
    for mark in sorted(jobs.marks(job, comments=False), key=lambda mark: mark.unsettled):
        if mark.unsettled and all(short != mark.meaning[0] for short, _ in found):
            found[mark.meaning[0], ""] = mark.abbreviation, "", ""
        elif mark.is_abbreviation and not mark.unsettled:
            row = mark.abbreviation, mark.expansion, mark.term
            found.setdefault((mark.meaning[0], mark.expansion.casefold()), row)
    for own in own_list(job):
        # The author's row, as the translator has left it.
        sentence = job.sentences.filter(start=own.long.start).first()
        if sentence and sentence.translation:
            row = own.abbreviation, own.expansion, sentence.translation
            found[key(own.abbreviation), own.expansion.casefold()] = row
    lacking = list(dict.fromkeys(english for _, english, term in found.values() if not term))
    translated = _translate(job, list(filter(None, lacking)))
    return [
        (short, english, term or translated.get(english, ""))
        for _, (short, english, term) in sorted(found.items())
    ]


def _translate(job: Job, expansions: list[str]) -> dict[str, str]:
    """Those that have no term. Their cells stay empty if the engine does not answer."""
    segments = [translating.Segment(Unit(0, len(text), text)) for text in expansions]
    with suppress(EngineError):
        results = (
            translating.translate(segments, job.options, all_methods=False) if segments else []
        )
        return {r.segment.unit.text: r.text().rstrip(". ") for r in results}
    return {}
