"""A client's meanings, laid over what a ranker said."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from expansion.core.analysis import Analysis, Option, Reading
from expansion.core.variants import same_meaning

#: The context speaks strongly against a meaning if its rival has this confidence, and this many
#: more words of the text for it. Being the better known meaning is not enough.
STRONG_CONFIDENCE, STRONG_LEAD = 0.9, 2
IN_DOUBT = 0.5
#: A number that is no year, and the characters around a mention that show what it measures.
_AMOUNT, _NEAR = re.compile(r"(?<!\d)\d{1,3}\s?\Z"), 80
_PLURAL_NOUN = re.compile(r" [a-z]{3,}[^su\W]s\b")


def with_their_meanings(
    analysis: Analysis, glossaries: Sequence[str], fields: Collection[str] = ()
) -> Analysis:
    """The first of the glossaries that has an abbreviation decides what it means.

    The text's definitions and a user's choices stand. Where the context speaks strongly for
    another meaning, a client's is marked doubtful, and that of one of the `fields` gives way.
    """
    if not glossaries:
        return analysis
    readings = (_theirs(reading, glossaries, fields) for reading in analysis.readings)
    return replace(analysis, readings=tuple(readings))


def with_measures_in_doubt(
    analysis: Analysis, glossaries: Collection[str], without_them: Callable[[str, int], Analysis]
) -> Analysis:
    """A client's `PM` is doubtful in `at 3 PM`, which is the place of a time or a unit.

    `without_them` reads the mention at an offset as a job with no glossary would.
    """
    usual: dict[str, Reading | None] = {}

    def judged(reading: Reading) -> Reading:
        text, mention, own = analysis.text, reading.mention, reading.expansion
        if not (own and reading.basis == "inferred" and own.glossaries.intersection(glossaries)):
            return reading
        first = max(mention.start - _NEAR, 0)
        # `3 PMs` and `3 PM visits` count things.
        counts = mention.plural or _PLURAL_NOUN.match(text, mention.end)
        if counts or not _AMOUNT.search(text[first : mention.start]):
            return reading
        if mention.abbreviation not in usual:
            near = without_them(text[first : mention.end + _NEAR], mention.start - first)
            usual[mention.abbreviation] = next(iter(near.readings), None)
        other = usual[mention.abbreviation]
        if other and other.expansion and not same_meaning(other.expansion.text, own.text):
            return replace(reading, confidence=min(reading.confidence, IN_DOUBT))
        return reading

    return replace(analysis, readings=tuple(map(judged, analysis.readings)))


def _theirs(reading: Reading, glossaries: Sequence[str], fields: Collection[str]) -> Reading:
    if reading.basis not in ("inferred", "unknown"):
        return reading
    for name in glossaries:
        own = [option for option in reading.options if name in option.expansion.glossaries]
        if not own:
            continue
        best, leader = own[0], reading.options[0]
        against = _outweighs(leader, best)
        if name in fields and (against or (leader is best and reading.expansion)):
            return reading
        total = sum(option.confidence for option in own)
        share = best.confidence / total if total else 1 / len(own)
        confidence = min(share, IN_DOUBT) if against else share
        rest = [option for option in reading.options if option is not best]
        scale = (1 - confidence) / (sum(option.confidence for option in rest) or 1)
        options = (
            replace(best, confidence=confidence),
            *(replace(option, confidence=option.confidence * scale) for option in rest),
        )
        return replace(
            reading,
            expansion=best.expansion,
            confidence=confidence,
            basis="inferred",
            options=options,
        )
    return reading


def _outweighs(rival: Option, own: Option) -> bool:
    lead = len(rival.evidence) - len(own.evidence)
    return lead >= STRONG_LEAD and rival.confidence >= STRONG_CONFIDENCE
