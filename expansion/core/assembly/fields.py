"""Choose the meanings that win when a job names a field."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from expansion.core.assembly.tables import WRITTEN
from expansion.core.glossary import UNCOMMON, WELL_KNOWN, Entry, Expansion, key

#: The glossary's name for each `Expansion.domain` that has one.
FIELDS = {
    "un-humanitarian": "UN and humanitarian",
    "health": "Health",
    "business": "Business and finance",
    "law": "Law",
    "energy": "Energy and climate",
    "it": "IT",
}


def in_fields(entries: Sequence[Entry]) -> list[Entry]:
    """Put each field's own meanings in its glossary. Mined and listed ones are too unsure."""
    written: dict[str, list[Expansion]] = defaultdict(list)
    for entry in entries:
        if entry.expansion.source == WRITTEN:
            written[key(entry.expansion.abbreviation)].append(entry.expansion)
    placed = []
    for entry in entries:
        e = entry.expansion
        is_member = e.source == WRITTEN and _is_its_fields_own(e, written[key(e.abbreviation)])
        names = frozenset([FIELDS[e.domain]] if is_member else ())
        placed.append(replace(entry, expansion=replace(e, glossaries=names)))
    return placed


def _is_its_fields_own(expansion: Expansion, meanings: Sequence[Expansion]) -> bool:
    """A member beats every other meaning, so it must not hide one that the field's texts use too.

    In a health report US is more often the country than ultrasound. Where a field has several
    meanings of about equal standing, all are members and the sentence decides.
    """
    if expansion.domain not in FIELDS or expansion.popularity < UNCOMMON:
        return False
    best = max(m.popularity for m in meanings if m.domain == expansion.domain)
    famous = any(m.popularity >= WELL_KNOWN and m.popularity > best for m in meanings)
    return not famous and expansion.popularity >= best - 1
