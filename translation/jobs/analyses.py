"""Keeping a job's analysis, so that changing one meaning does not read a long text again."""

import zlib
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from expansion.core.analysis import Analysis, Option, Span
from expansion.core.glossary import Expansion
from translation.core.marks import MAX_ALTERNATIVES
from translation.models import Job, StoredAnalysis
from translation.pipeline import translating

#: Options as the number of an expansion, a confidence and evidence.
Ranking = tuple[tuple[int, float, tuple[str, ...]], ...]


@dataclass(frozen=True)
class _Packed:
    """Most mentions of an abbreviation have the same options, so each list is stored once."""

    #: Without its text, which the job has, and without its readings' expansions and options.
    outline: Analysis
    expansions: list[Expansion]
    rankings: list[Ranking]
    #: For each reading, the number of its expansion (or None) and of its ranking.
    numbers: list[tuple[int | None, int]]


_PACKED = TypeAdapter(_Packed)


def pack(analysis: Analysis) -> bytes:
    expansions: dict[Expansion, int] = {}
    rankings: dict[Ranking, int] = {}

    def number(expansion: Expansion) -> int:
        return expansions.setdefault(expansion, len(expansions))

    numbers = []
    for reading in analysis.readings:
        # Pages show the first few, and the checks look for the terms of the others.
        ranking = tuple(
            (number(option.expansion), option.confidence, option.evidence)
            for place, option in enumerate(reading.options)
            if place < MAX_ALTERNATIVES or option.expansion.terms
        )
        chosen = number(reading.expansion) if reading.expansion else None
        numbers.append((chosen, rankings.setdefault(ranking, len(rankings))))
    bare = tuple(replace(reading, expansion=None, options=()) for reading in analysis.readings)
    outline = replace(analysis, text="", sentences=(), readings=bare)
    return zlib.compress(_PACKED.dump_json(_Packed(outline, [*expansions], [*rankings], numbers)))


def of(job: Job) -> Analysis:
    """What the job's text meant before any choice, cut into the sentences that the job has."""
    data = StoredAnalysis.objects.filter(job=job).values_list("data", flat=True).first()
    if data is None:
        data = pack(translating.analyse(job.text, job.options))
        StoredAnalysis.objects.get_or_create(job=job, defaults={"data": data})
    packed = _PACKED.validate_json(zlib.decompress(data))
    expansions = packed.expansions
    options = [
        tuple(Option(expansions[n], confidence, evidence) for n, confidence, evidence in ranking)
        for ranking in packed.rankings
    ]
    readings = tuple(
        replace(reading, expansion=None if n is None else expansions[n], options=options[ranking])
        for reading, (n, ranking) in zip(packed.outline.readings, packed.numbers, strict=True)
    )
    sentences = tuple(Span(*span) for span in job.sentences.values_list("start", "end"))
    return replace(packed.outline, text=job.text, sentences=sentences, readings=readings)
