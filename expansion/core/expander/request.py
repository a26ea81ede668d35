"""Turning a text into questions for a ranker, and finding the definitions that it gives itself."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Definition, Mention, Span
from expansion.core.glossary import KNOWN_IN_FIELD, OBSCURE, Expansion, Glossary, key
from expansion.core.rankers.base import Question
from expansion.core.rankers.document import Document
from expansion.core.text.definitions import find_definitions
from expansion.core.text.mentions import find_mentions, mention_at
from expansion.core.text.shortened import Shortened, find_shortened
from expansion.core.variants import matching


class Definitions:
    """Which definition holds for a mention: the nearest earlier one, else the first to follow."""

    def __init__(self, own: Sequence[Definition], outer: Sequence[Definition], place: int) -> None:
        self.own = tuple(own)
        earlier = [(-1, d) for d in outer if d.whole.start < place]
        later = [(d.whole.start, d) for d in outer if d.whole.start >= place]
        self._placed: dict[str, list[tuple[int, Definition]]] = defaultdict(list)
        for start, definition in [*earlier, *((d.whole.start, d) for d in own), *later]:
            self._placed[key(definition.abbreviation)].append((start, definition))

    def of(self, mention: Mention) -> Definition | None:
        placed = self._placed.get(key(mention.abbreviation))
        if not placed:
            return None
        earlier = bisect_right(placed, mention.start, key=lambda pair: pair[0])
        return placed[max(earlier - 1, 0)][1]


@dataclass(frozen=True)
class Request:
    #: The text and, after it, its context: the text's offsets hold in it.
    document: Document
    #: The mentions that a definition or the ranker must explain, and those that a table does.
    mentions: Sequence[Mention]
    shortened: Sequence[Shortened]
    #: The glossary's expansions of all of them, by `key()`.
    known: Mapping[str, Sequence[Expansion]]
    definitions: Definitions
    questions: Sequence[Question]


def parse(
    glossary: Glossary,
    text: str,
    context: str = "",
    start: int | None = None,
    candidates: Sequence[str] = (),
    prefer: frozenset[str] = frozenset(),
) -> Request:
    glossary = _Remembered(glossary)
    document = Document(f"{text}\n\n{context}" if context else text)
    shift = len(text) + 2
    own = find_definitions(text)
    outer = [_moved(definition, shift) for definition in find_definitions(context)]
    mentions = find_mentions(document.text, glossary, [*own, *outer])
    shortened = [] if candidates else list(find_shortened(text))
    mentions = _longest_first([*(found.mention for found in shortened), *mentions])
    known = glossary.lookup({key(mention.abbreviation) for mention in mentions})
    defined = {definition.abbreviation for definition in (*own, *outer)}
    by_table = {s.mention: s for s in shortened if not _is_claimed(s, defined, known, prefer)}
    in_lists = {definition.short.start for definition in own if definition.listed}
    asked = [m for m in mentions if m.end <= len(text) and m.start not in in_lists]
    if start is not None:
        asked = [one := _mention_at(text, start, asked)]
        mentions = [m for m in mentions if m.end <= one.start or one.end <= m.start] + asked
        known = {**known, **glossary.lookup([key(one.abbreviation)])}
    shortened = [by_table[mention] for mention in asked if mention in by_table]
    asked, mentions = ([m for m in found if m not in by_table] for found in (asked, mentions))

    groups: dict[str, list[Mention]] = {key(mention.abbreviation): [] for mention in asked}
    for mention in sorted(mentions, key=lambda mention: mention.start):
        groups.get(key(mention.abbreviation), []).append(mention)
    own, outer = ([d for d in found if _credible(d, known)] for found in (own, outer))
    definitions = Definitions(own, outer, shift + _place(text, context))
    document.abbreviations = _meanings(mentions, known, [*outer, *own], prefer)
    questions = []
    for name, group in groups.items():
        expansions = tuple(known.get(name, ()))
        if candidates:
            expansions = tuple(
                replace(entry(group[0].abbreviation, wording, expansions), text=wording)
                for wording in dict.fromkeys(candidates)
            )
        if expansions:
            settled = definitions.of(group[0]) is not None
            questions.append(Question(tuple(group), expansions, bool(candidates), settled, prefer))
    return Request(document, asked, shortened, known, definitions, questions)


def _meanings(
    mentions: Sequence[Mention],
    known: Mapping[str, Sequence[Expansion]],
    definitions: Sequence[Definition],
    prefer: frozenset[str],
) -> dict[str, Sequence[Expansion]]:
    """What each abbreviation may mean: the text's definition, or the preferred entries, or any."""
    defined = {key(definition.abbreviation): definition for definition in definitions}
    meanings: dict[str, Sequence[Expansion]] = {}
    for name, _ in Counter(key(mention.abbreviation) for mention in mentions).most_common():
        if found := defined.get(name):
            meanings[name] = [entry(found.abbreviation, found.expansion, known.get(name, ()))]
        elif name in known:
            meanings[name] = [e for e in known[name] if prefer & e.glossaries] or known[name]
    return meanings


def _longest_first(mentions: Sequence[Mention]) -> list[Mention]:
    """In order. Of two that overlap the first stays, or the longer, or the one listed earlier."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    return kept


def _is_claimed(
    found: Shortened,
    defined: Collection[str],
    known: Mapping[str, Sequence[Expansion]],
    prefer: frozenset[str],
) -> bool:
    """The text's own definition, and a curator's or a client's entry, outrank the table."""
    spellings = {found.mention.abbreviation, found.mention.text.removesuffix(".")}
    return any(spelling in defined for spelling in spellings) or any(
        e.abbreviation.removesuffix(".") in spellings and (e.approved or prefer & e.glossaries)
        for e in known.get(key(found.mention.abbreviation), ())
    )


def _credible(definition: Definition, known: Mapping[str, Sequence[Expansion]]) -> bool:
    """Initials that merely match give way to a familiar meaning: "The PM saw Port Moresby"."""
    if definition.whole != definition.long:
        return True
    entries = known.get(key(definition.abbreviation), ())
    meant = entry(definition.abbreviation, definition.expansion, entries)
    if not any(e.popularity >= KNOWN_IN_FIELD for e in entries):
        return True
    return meant.popularity > OBSCURE or meant.approved


def entry(abbreviation: str, wording: str, entries: Sequence[Expansion]) -> Expansion:
    """The glossary's entry for a wording, or else a new expansion."""
    new = Expansion(abbreviation, wording)
    return next(matching(new, entries, near=True), new)


class _Remembered:
    """Caches the glossary's lookups for one request."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._known: dict[str, Sequence[Expansion]] = {}

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        if new := {name for name in keys if name not in self._known}:
            self._known |= dict.fromkeys(new, ()) | dict(self._glossary.lookup(new))
        return {name: self._known[name] for name in keys if self._known[name]}

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        return self._glossary.contexts(ids)


def _place(text: str, context: str) -> int:
    """Where a text stands in its context: at the end, unless the context quotes it."""
    found = context.find(text)
    return found if found >= 0 else len(context)


def _moved(definition: Definition, shift: int) -> Definition:
    short, long, whole = (
        Span(span.start + shift, span.end + shift)
        for span in (definition.short, definition.long, definition.whole)
    )
    return replace(definition, short=short, long=long, whole=whole)


def _mention_at(text: str, start: int, mentions: Sequence[Mention]) -> Mention:
    found = next((m for m in mentions if m.start == start), None)
    if found is None and 0 <= start < len(text):
        found = mention_at(text, start) or next(
            (m for m in mentions if m.start <= start < m.end), None
        )
    if found is None:
        raise ValueError(f"No word starts at offset {start}. Offsets count code points from 0.")
    return found
