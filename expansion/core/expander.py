"""From a text to what each of its abbreviations means."""

import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from expansion.core.analysis import (
    Analysis,
    Basis,
    Choice,
    Definition,
    Mention,
    Option,
    Reading,
    Span,
)
from expansion.core.definitions import find_definitions
from expansion.core.glossary import Expansion, Glossary, MemoryGlossary, key
from expansion.core.index.contexts import ContextIndex
from expansion.core.mentions import find_mentions, mention_at
from expansion.core.rankers import make_ranker
from expansion.core.rankers.base import Question, Ranker, Ranking
from expansion.core.rankers.document import Document
from expansion.core.sentences import split_sentences
from expansion.core.variants import signature


class Expander:
    """Long-lived, and safe to share between threads. Several processes may share a `home`."""

    def __init__(self, glossary: Glossary, home: Path) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self._glossary = glossary
        self._home = home
        self._index = ContextIndex(glossary, home / "index")
        self._rankers: dict[str, Ranker] = {}
        self._lock = threading.Lock()

    def warm(self) -> None:
        """Load what the first request would otherwise wait for."""
        self.expand("The UN met.", start=4, candidates=("United Nations", "unknown name"))

    def build_index(self, expansions: Iterable[Expansion]) -> None:
        """Index in bulk. Requests do not need this: they index what they find missing."""
        self._index.build(expansions)

    def expand(
        self,
        text: str,
        *,
        context: str = "",
        choices: Sequence[Choice] = (),
        ranker: str = "default",
        start: int | None = None,
        candidates: Sequence[str] = (),
    ) -> Analysis:
        """Read a text. A choice outranks a definition, which outranks the ranker.

        `context` is surrounding text, whose words and definitions count. With `start`, only the
        mention at that offset is read. With `candidates`, the expansion is one of those strings.
        """
        chosen_ranker = self._ranker(ranker)
        glossary = _Remembered(self._glossary)
        own_definitions = find_definitions(text)
        # The context follows the text, so that the text's offsets hold in the whole document.
        document = Document(f"{text}\n\n{context}" if context else text)
        shift = len(text) + 2
        outer = [_moved(definition, shift) for definition in find_definitions(context)]
        mentions = find_mentions(document.text, glossary, [*own_definitions, *outer])
        asked = [mention for mention in mentions if mention.end <= len(text)]
        if start is not None:
            asked = [_mention_at(text, start, asked)]
            mentions = [m for m in mentions if not m.start <= start < m.end] + asked

        keys = {key(mention.abbreviation) for mention in asked}
        known = glossary.lookup(keys)
        questions = _questions(keys, mentions, known, candidates)
        rankings = {
            mention: ranking
            for question, answers in zip(
                questions, chosen_ranker.rank(document, questions), strict=True
            )
            for mention, ranking in zip(question.mentions, answers, strict=True)
        }
        definitions = _Definitions(own_definitions, outer, shift + _place(text, context))
        decided = {(key(choice.abbreviation), choice.start): choice for choice in choices}
        readings, dismissed = [], []
        for mention in asked:
            name = key(mention.abbreviation)
            choice = decided.get((name, mention.start)) or decided.get((name, None))
            if choice and choice.expansion is None:
                dismissed.append(mention)
                continue
            ranking = rankings.get(mention, Ranking())
            entries = [o.expansion for o in ranking.options] if candidates else known.get(name, ())
            readings.append(
                _reading(mention, ranking, choice, definitions, entries, bool(candidates))
            )
        return Analysis(
            text,
            tuple(split_sentences(text)),
            tuple(readings),
            tuple(own_definitions),
            ranker,
            tuple(dismissed),
            chosen_ranker.notices(),
        )

    def _ranker(self, name: str) -> Ranker:
        with self._lock:
            if name not in self._rankers:
                self._rankers[name] = make_ranker(name, self._index, self._home)
            return self._rankers[name]


def starter_expander(home: Path) -> Expander:
    """An expander over the starter glossary, for use without a database."""
    from expansion.core import starter

    return Expander(MemoryGlossary(starter.read()), home / "starter")


class _Remembered:
    """Spares the glossary a second lookup of a key within one request."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._known: dict[str, Sequence[Expansion]] = {}

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        if new := {name for name in keys if name not in self._known}:
            self._known |= dict.fromkeys(new, ()) | dict(self._glossary.lookup(new))
        return {name: self._known[name] for name in keys if self._known[name]}

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        return self._glossary.contexts(ids)


class _Definitions:
    """Which definition holds for a mention: the nearest earlier one, else the first to follow."""

    def __init__(self, own: Sequence[Definition], outer: Sequence[Definition], place: int) -> None:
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


def _questions(
    keys: Collection[str],
    mentions: Sequence[Mention],
    known: Mapping[str, Sequence[Expansion]],
    candidates: Sequence[str],
) -> list[Question]:
    grouped = defaultdict(list)
    for mention in sorted(mentions, key=lambda mention: mention.start):
        if (name := key(mention.abbreviation)) in keys:
            grouped[name].append(mention)
    questions = []
    for name, group in grouped.items():
        expansions = tuple(known.get(name, ()))
        if candidates:
            expansions = tuple(
                _candidate(group[0], wording, expansions) for wording in dict.fromkeys(candidates)
            )
        if expansions:
            questions.append(Question(tuple(group), expansions, closed=bool(candidates)))
    return questions


def _entry(mention: Mention, wording: str, entries: Sequence[Expansion]) -> Expansion:
    """The glossary's entry for a wording, or else a new expansion."""
    wanted = signature(wording)
    for matches in (
        lambda e: e.text == wording,
        lambda e: signature(e.text) == wanted,
        lambda e: wanted in map(signature, e.aliases),
    ):
        if found := next(filter(matches, entries), None):
            return found
    return Expansion(mention.abbreviation, wording)


def _candidate(mention: Mention, wording: str, entries: Sequence[Expansion]) -> Expansion:
    return replace(_entry(mention, wording, entries), text=wording)


def _reading(
    mention: Mention,
    ranking: Ranking,
    choice: Choice | None,
    definitions: _Definitions,
    entries: Sequence[Expansion],
    closed: bool,
) -> Reading:
    definition = definitions.of(mention)
    inside = definition and definition.whole.start <= mention.start < definition.whole.end
    part_of = definition if inside else None
    stated: list[tuple[str | None, Basis]] = [
        (choice.expansion if choice else None, "chosen"),
        (definition.expansion if definition else None, "defined"),
    ]
    for wording, basis in stated:
        if not wording:
            continue
        expansion = _entry(mention, wording, entries)
        if closed and expansion not in entries:
            continue
        options = ranking.options
        if all(option.expansion != expansion for option in options):
            options = (Option(expansion, 1.0), *options)
        return Reading(mention, expansion, 1.0, basis, options, part_of)
    if not ranking.fits:
        return Reading(mention, None, 0.0, "unknown", ranking.options, part_of)
    best = ranking.options[0]
    return Reading(mention, best.expansion, best.confidence, "inferred", ranking.options, part_of)
