"""The sentence as the engine should get it: `Art. 6` as `Article 6`, `govt` as `government`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from expansion.core.analysis import Reading, Span
from expansion.core.mining.number import plural
from expansion.core.text.cleaning import Edit, Edited, typesetting
from expansion.core.text.shortened.table import kept_as_written
from translation.core.units import Unit

_ENDS_SENTENCE = re.compile(r"[\"”’')\]\s]*(?:\[X\d+X\])*\s*\Z")


def spell_out(unit: Unit, ordinary: Sequence[Reading]) -> Unit:
    """The unit with these mentions in words, and without ligatures and line-end hyphens.

    The mentions' offsets count from the start of the unit. Its `start` and `end` do not change.
    """
    edits = [edit for reading in ordinary if (edit := in_words(unit.text, reading))]
    edited = Edited(unit.text, [*edits, *typesetting(unit.text)])
    if edited.text == unit.text:
        return unit
    return replace(
        unit,
        text=edited.text,
        readings=tuple(_moved(reading, edited) for reading in unit.readings),
        first=tuple(edited.edited(Span(start, start)).start for start in unit.first),
        repeated=tuple(edited.edited(Span(start, start)).start for start in unit.repeated),
        ordinary=tuple(_moved(r, edited) for r in unit.ordinary if r not in ordinary),
    )


def in_words(text: str, reading: Reading) -> Edit | None:
    mention, expansion = reading.mention, reading.expansion
    chosen = reading.basis == "chosen"
    if expansion is None or (expansion.text in kept_as_written() and not chosen):
        return None
    words = plural(expansion.text) if mention.plural and chosen else expansion.text
    if mention.text[0].isupper() and (mention.text[1:].islower() or mention.text.endswith(".")):
        words = words[0].upper() + words[1:]
    if mention.possessive:
        words += "'" if words.endswith("s") else "'s"
    if mention.text.endswith(".") and _ENDS_SENTENCE.match(text, mention.end):
        words += "."
    # `$5m` and `No.10` have no space to keep.
    before = " " * text[mention.start - 1 : mention.start].isdigit()
    after = " " * text[mention.end : mention.end + 1].isalnum()
    return Edit(mention.start, mention.end, before + words + after)


def _moved(reading: Reading, edited: Edited) -> Reading:
    span = edited.edited(Span(reading.mention.start, reading.mention.end))
    written = edited.text[span.start : span.end]
    mention = replace(reading.mention, start=span.start, end=span.end, text=written)
    if definition := reading.definition:
        short, long, whole = map(
            edited.edited, (definition.short, definition.long, definition.whole)
        )
        definition = replace(definition, short=short, long=long, whole=whole)
    return replace(reading, mention=mention, definition=definition)
