"""What an engine that follows instructions is told about a sentence."""

from translation.core.engines.base import Brief, Gloss
from translation.core.slots import find_slots
from translation.core.units import Unit

#: Of the sentence before, only its end, which is what the next one refers to.
_CHARACTERS_BEFORE = 1_000


def brief(unit: Unit, before: str, language: str) -> Brief:
    """Only meanings that may be printed: no doubtful guess, and nothing inside a name."""
    glosses = []
    for slot in find_slots(unit):
        if meaning := slot.meaning:
            term = meaning.terms.get(language)
            glosses.append(Gloss(slot.name, meaning.text, term.full or term.short if term else ""))
    return Brief(tuple(dict.fromkeys(glosses)), before[-_CHARACTERS_BEFORE:])
