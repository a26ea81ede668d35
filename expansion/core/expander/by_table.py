"""The readings of shortened words, units and formulas, which no ranker is asked about."""

from collections.abc import Sequence

from expansion.core.analysis import Option, Reading
from expansion.core.glossary import KNOWN_IN_FIELD, Expansion
from expansion.core.text.shortened import Shortened
from expansion.core.variants import matching

#: The confidence of a sense whose conditions hold, and of one that the table says to ask about.
CERTAIN, IN_DOUBT = 0.99, 0.5
SOURCE = "shortened forms"


def is_ordinary(found: Shortened) -> bool:
    return found.sense.handling in ("spell", "keep")


def reading(found: Shortened, entries: Sequence[Expansion]) -> Reading:
    """`entries` are the glossary's for the same letters, which may have a term for the meaning."""
    first, *others = (
        Expansion(
            found.mention.abbreviation, found.wording(sense), domain=sense.kind, source=SOURCE
        )
        for sense in (found.sense, *found.others)
    )
    if not is_ordinary(found):
        first, *others = (next(matching(e, entries, near=True), e) for e in (first, *others))
        others += [
            e for e in entries if e.popularity >= KNOWN_IN_FIELD and e not in (first, *others)
        ]
    confidence = IN_DOUBT if found.sense.handling == "ask" else CERTAIN
    options = (Option(first, confidence), *(Option(other, 0.0) for other in others))
    return Reading(found.mention, first, confidence, "inferred", options)
