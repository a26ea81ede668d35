"""Bring changed written entries and lists into a starter glossary without mining again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from expansion.core.assembly.tables import LISTS_IN_USE, WRITTEN
from expansion.core.glossary import HOUSEHOLD_NAME, UNCOMMON, Entry, key
from expansion.core.mining.meanings import Meaning
from expansion.core.variants import signature


def refresh(entries: Iterable[Entry], written: Iterable[Entry]) -> list[Entry]:
    """Each written entry takes the place, the counts and the bags of those with its meaning."""
    old: dict[str, list[Entry]] = defaultdict(list)
    new: dict[str, list[Entry]] = defaultdict(list)
    for grouped, source in ((old, entries), (new, written)):
        for entry in source:
            grouped[key(entry.expansion.abbreviation)].append(entry)
    return [
        entry for name in sorted(old.keys() | new.keys()) for entry in _merged(old[name], new[name])
    ]


def with_listed(entries: Iterable[Entry], listed: Iterable[Entry]) -> list[Entry]:
    """Add the rows of the lists that need no corpus. A known meaning gains the list's domain."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[key(entry.expansion.abbreviation)].append(entry)
    for row in (row for row in listed if row.expansion.source in LISTS_IN_USE):
        group = groups[key(row.expansion.abbreviation)]
        known = _heir(row, group)
        if known is None:
            group.append(row)
        elif (old := known.expansion).source != WRITTEN:
            domain, popularity = old.domain or row.expansion.domain, max(old.popularity, UNCOMMON)
            new = replace(old, domain=domain, popularity=popularity)
            group[group.index(known)] = replace(known, expansion=new)
    return [entry for group in groups.values() for entry in group]


def _merged(old: Sequence[Entry], written: Sequence[Entry]) -> list[Entry]:
    taken: dict[Entry, list[Entry]] = {entry: [] for entry in written}
    kept = []
    for entry in old:
        if heir := _heir(entry, written):
            taken[heir].append(entry)
        elif entry.expansion.source != WRITTEN:
            # Whatever the corpus says, an entry stays below the meanings that were written down.
            popularity = min(entry.expansion.popularity, UNCOMMON if written else HOUSEHOLD_NAME)
            kept.append(replace(entry, expansion=replace(entry.expansion, popularity=popularity)))
    kept += [_inheriting(entry, found) for entry, found in taken.items()]
    return sorted(kept, key=lambda entry: entry.expansion.text)


def _heir(entry: Entry, written: Sequence[Entry]) -> Entry | None:
    text = entry.expansion.text
    exact = (w for w in written if signature(w.expansion.text) == signature(text))
    near = (w for w in written if Meaning(w.expansion).has(text))
    return next(exact, None) or next(near, None)


def _inheriting(entry: Entry, old: Sequence[Entry]) -> Entry:
    if not old:
        return entry
    own = entry.expansion
    wordings = {signature(text): text for text in (own.text, *own.aliases)}
    for text in (text for e in old for text in (e.expansion.text, *e.expansion.aliases)):
        wordings.setdefault(signature(text), text)
    main = max(old, key=lambda e: e.expansion.times_used)
    expansion = replace(
        own,
        aliases=tuple(wordings.values())[1:],
        times_defined=sum(e.expansion.times_defined for e in old),
        times_used=sum(e.expansion.times_used for e in old),
        terms={**main.expansion.terms, **own.terms},
    )
    # A mined bag is sorted, and the words that were written for an entry are not.
    bags = [bag for bag in main.contexts if bag.split() == sorted(bag.split())]
    return Entry(expansion, tuple(dict.fromkeys((*bags[:1], *entry.contexts, *bags[1:]))))
