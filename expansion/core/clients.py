"""A client's meanings, laid over what a ranker said."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from expansion.core.analysis import Analysis, Option, Reading

#: The context speaks strongly against a meaning if its rival has this confidence, and this many
#: more words of the text for it. Being the better known meaning is not enough.
STRONG_CONFIDENCE, STRONG_LEAD = 0.9, 2
IN_DOUBT = 0.5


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
