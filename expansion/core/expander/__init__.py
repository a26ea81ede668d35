"""From a text to what each of its abbreviations means."""

import threading
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from expansion.core import starter
from expansion.core.analysis import Analysis, Choice, Definition, Mention, Option, Reading
from expansion.core.expander import by_table
from expansion.core.expander.choosing import overrule
from expansion.core.expander.listing import with_rows_apart
from expansion.core.expander.request import entry, parse
from expansion.core.glossary import Expansion, Glossary, MemoryGlossary, key
from expansion.core.index.contexts import ContextIndex
from expansion.core.rankers import make_ranker
from expansion.core.rankers.base import Ranker, Ranking


class Expander:
    """Long-lived, and safe to share between threads. Several processes may share a `home`."""

    def __init__(self, glossary: Glossary, home: Path, index: str = "index") -> None:
        """`index` names the index's folder in `home`. Each glossary needs its own."""
        home.mkdir(parents=True, exist_ok=True)
        self._glossary = glossary
        self._home = home
        self._index = ContextIndex(glossary, home / index)
        self._rankers: dict[str, Ranker] = {}
        self._lock = threading.Lock()

    def over(self, glossary: Glossary) -> "Expander":
        """The same index and models, for another view of the glossary, such as a client's."""
        twin = copy(self)
        twin._glossary = glossary
        return twin

    def warm(self) -> None:
        """Load what the first request would otherwise wait for."""
        self.expand("The UN met.", start=4, candidates=("United Nations", "unknown name"))

    def expand(
        self,
        text: str,
        *,
        context: str = "",
        choices: Sequence[Choice] = (),
        ranker: str = "default",
        start: int | None = None,
        candidates: Sequence[str] = (),
        prefer: str | Sequence[str] = "",
        quick: bool = False,
    ) -> Analysis:
        """Read a text. A choice outranks a definition, which outranks the ranker.

        `context` is surrounding text, whose words and definitions count. With `start`, only the
        mention at that offset is read, and it is in `readings` whatever its kind. With
        `candidates`, the expansion is one of those strings. The default ranker favours the
        expansions in the glossaries that `prefer` names. With `quick` it takes a first look, for
        someone who is typing, which a later call without it may correct.
        """
        chosen_ranker = self._ranker(ranker)
        preferred = frozenset([prefer] if isinstance(prefer, str) else prefer)
        request = parse(self._glossary, text, context, start, candidates, preferred)
        questions = [replace(question, quick=quick) for question in request.questions]
        answers = chosen_ranker.rank(request.document, questions)
        rankings = {
            mention: ranking
            for question, answer in zip(questions, answers, strict=True)
            for mention, ranking in zip(question.mentions, answer, strict=True)
        }
        readings = [
            _reading(m, rankings.get(m, Ranking()), request.definitions.of(m), bool(candidates))
            for m in request.mentions
        ]
        ordinary: list[Reading] = []
        for found in request.shortened:
            entries = request.known.get(key(found.mention.abbreviation), ())
            is_ordinary = start is None and by_table.is_ordinary(found)
            (ordinary if is_ordinary else readings).append(by_table.reading(found, entries))
        listed = tuple(definition for definition in request.definitions.own if definition.listed)
        sentences = [span for span in request.document.sentences if span.start < len(text)]
        analysis = Analysis(
            text,
            tuple(with_rows_apart(text, sentences, listed)),
            tuple(sorted(readings, key=lambda reading: reading.mention.start)),
            request.definitions.own,
            ranker,
            notices=chosen_ranker.notices(),
            listed=listed,
            ordinary=tuple(ordinary),
        )

        def chosen(abbreviation: str, wording: str) -> Expansion:
            return entry(abbreviation, wording, request.known.get(key(abbreviation), ()))

        return overrule(analysis, choices, chosen) if choices else analysis

    def _ranker(self, name: str) -> Ranker:
        with self._lock:
            if name not in self._rankers:
                self._rankers[name] = make_ranker(name, self._index, self._home)
            return self._rankers[name]


def starter_expander(home: Path) -> Expander:
    """An expander over the starter glossary, for use without a database."""
    return Expander(MemoryGlossary(starter.read()), home, "starter-index")


def _reading(
    mention: Mention, ranking: Ranking, definition: Definition | None, closed: bool
) -> Reading:
    options = ranking.options
    inside = definition and definition.whole.start <= mention.start < definition.whole.end
    part_of = definition if inside else None
    if definition:
        entries = [option.expansion for option in options]
        expansion = entry(mention.abbreviation, definition.expansion, entries)
        if expansion in entries:
            return Reading(mention, expansion, 1.0, "defined", options, part_of)
        if not closed:
            options = (Option(expansion, 1.0), *options)
            return Reading(mention, expansion, 1.0, "defined", options, part_of)
    if not ranking.fits:
        return Reading(mention, None, 0.0, "unknown", options, part_of)
    best = options[0]
    return Reading(mention, best.expansion, best.confidence, "inferred", options, part_of)
