"""From a text to what each of its abbreviations means."""

import threading
from collections.abc import Sequence
from pathlib import Path

from expansion.core import starter
from expansion.core.analysis import Analysis, Basis, Choice, Definition, Mention, Option, Reading
from expansion.core.expander.request import entry, parse
from expansion.core.glossary import Glossary, MemoryGlossary, key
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
        prefer: str = "",
    ) -> Analysis:
        """Read a text. A choice outranks a definition, which outranks the ranker.

        `context` is surrounding text, whose words and definitions count. With `start`, only the
        mention at that offset is read. With `candidates`, the expansion is one of those strings.
        The default ranker favours the expansions in the glossary that `prefer` names.
        """
        chosen_ranker = self._ranker(ranker)
        request = parse(self._glossary, text, context, start, candidates, prefer)
        answers = chosen_ranker.rank(request.document, request.questions)
        rankings = {
            mention: ranking
            for question, answer in zip(request.questions, answers, strict=True)
            for mention, ranking in zip(question.mentions, answer, strict=True)
        }
        decided = {(key(choice.abbreviation), choice.start): choice for choice in choices}
        readings, dismissed = [], []
        for mention in request.mentions:
            name = key(mention.abbreviation)
            choice = decided.get((name, mention.start)) or decided.get((name, None))
            if choice and choice.expansion is None:
                dismissed.append(mention)
                continue
            ranking = rankings.get(mention, Ranking())
            definition = request.definitions.of(mention)
            readings.append(_reading(mention, ranking, choice, definition, bool(candidates)))
        return Analysis(
            text,
            tuple(span for span in request.document.sentences if span.start < len(text)),
            tuple(readings),
            request.definitions.own,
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
    return Expander(MemoryGlossary(starter.read()), home, "starter-index")


def _reading(
    mention: Mention,
    ranking: Ranking,
    choice: Choice | None,
    definition: Definition | None,
    closed: bool,
) -> Reading:
    inside = definition and definition.whole.start <= mention.start < definition.whole.end
    part_of = definition if inside else None
    stated: list[tuple[str | None, Basis]] = [
        (choice.expansion if choice else None, "chosen"),
        (definition.expansion if definition else None, "defined"),
    ]
    for wording, basis in stated:
        if not wording:
            continue
        entries = [option.expansion for option in ranking.options]
        expansion = entry(mention.abbreviation, wording, entries)
        options = ranking.options
        if expansion not in entries:
            if closed:
                continue
            options = (Option(expansion, 1.0), *options)
        return Reading(mention, expansion, 1.0, basis, options, part_of)
    if not ranking.fits:
        return Reading(mention, None, 0.0, "unknown", ranking.options, part_of)
    best = ranking.options[0]
    return Reading(mention, best.expansion, best.confidence, "inferred", ranking.options, part_of)
