"""A document cut into sentences that can each be translated alone, in any order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from expansion.core.analysis import Analysis, Option, Reading, Span
from expansion.core.glossary import Expansion, key
from expansion.core.text.shortened.table import kept_as_written

#: How many other meanings of a mention the checks look for in a translation.
_RIVALS = 6


@dataclass(frozen=True)
class Unit:
    """One sentence and all that its translation depends on."""

    start: int
    end: int
    text: str
    #: With offsets in `text`. Their `options` are the rival meanings that have a term.
    readings: tuple[Reading, ...] = ()
    #: The offsets of the mentions that are the document's first with their meaning.
    first: tuple[int, ...] = ()
    #: The offsets of the mentions whose meaning the document has more than once.
    repeated: tuple[int, ...] = ()
    #: Shortened words such as `No.` and `govt`, which the engine may need spelled out.
    ordinary: tuple[Reading, ...] = ()


def prepare(analysis: Analysis) -> list[Unit]:
    """One unit for each sentence."""
    counts = Counter(map(_meaning, analysis.readings))
    shortened = [
        r
        for r in analysis.ordinary
        if r.expansion and (r.expansion.text not in kept_as_written() or r.basis == "chosen")
    ]
    seen: set[tuple[str, str]] = set()
    units = []
    for sentence, local, ordinary in zip(
        analysis.sentences,
        _by_sentence(analysis.readings, analysis.sentences),
        _by_sentence(shortened, analysis.sentences),
        strict=True,
    ):
        first = []
        for reading in local:
            if (
                reading.expansion
                and not reading.mention.spelled_out
                and _meaning(reading) not in seen
            ):
                seen.add(_meaning(reading))
                first.append(reading.mention.start)
        repeated = [r.mention.start for r in local if r.expansion and counts[_meaning(r)] > 1]
        text = analysis.text[sentence.start : sentence.end]
        units.append(
            Unit(sentence.start, sentence.end, text, local, (*first,), (*repeated,), ordinary)
        )
    return units


def _by_sentence(
    readings: Iterable[Reading], sentences: Iterable[Span]
) -> Iterator[tuple[Reading, ...]]:
    ordered = sorted(readings, key=lambda reading: reading.mention.start)
    starts = [reading.mention.start for reading in ordered]
    for sentence in sentences:
        inside = ordered[bisect_left(starts, sentence.start) : bisect_left(starts, sentence.end)]
        yield tuple(_local(r, sentence) for r in inside if r.mention.end <= sentence.end)


def _meaning(reading: Reading) -> tuple[str, str]:
    expansion = reading.expansion
    return (key(expansion.abbreviation), expansion.text.casefold()) if expansion else ("", "")


def _local(reading: Reading, sentence: Span) -> Reading:
    """Drop what does not affect the translation, so that an unchanged sentence is not redone."""

    def moved(span: Span) -> Span:
        return Span(span.start - sentence.start, span.end - sentence.start)

    mention, definition, chosen = reading.mention, reading.definition, reading.expansion
    if (
        definition
        and sentence.start <= definition.whole.start < definition.whole.end <= sentence.end
    ):
        definition = replace(
            definition,
            short=moved(definition.short),
            long=moved(definition.long),
            whole=moved(definition.whole),
        )
    else:
        definition = None
    rivals = [
        option.expansion
        for option in reading.options
        if chosen and option.expansion.terms and option.expansion.text != chosen.text
    ]
    rivals.sort(key=lambda rival: (-rival.popularity, rival.text))
    if chosen and not chosen.terms and reading.basis != "chosen":
        whole = next((rival for rival in rivals if _shortens(chosen, rival)), chosen)
        chosen = replace(chosen, terms=whole.terms)
    rivals = [rival for rival in rivals if chosen and rival.terms != chosen.terms]
    return Reading(
        replace(mention, start=mention.start - sentence.start, end=mention.end - sentence.start),
        _bare(chosen) if chosen else None,
        round(reading.confidence, 2),
        reading.basis,
        tuple(Option(_bare(rival), 0.0) for rival in rivals[:_RIVALS]),
        definition,
    )


def _shortens(expansion: Expansion, other: Expansion) -> bool:
    """Texts often leave out the end of a name: `Centers for Disease Control (CDC)`."""
    begun, whole = expansion.text.casefold().split(), other.text.casefold().split()
    return len(begun) > 1 and whole[: len(begun)] == begun


def _bare(expansion: Expansion) -> Expansion:
    return Expansion(
        expansion.abbreviation,
        expansion.text,
        popularity=expansion.popularity,
        takes_the=expansion.takes_the,
        terms=dict(expansion.terms),
    )
