"""Asking the engine so that addresses, variables, numbers and amounts come back intact."""

import re
from collections.abc import Callable, Iterable, Sequence

from translation.core import literals, placeholders
from translation.core.checks import check_output
from translation.core.checks.catalogue import cost
from translation.core.checks.values import lost_values
from translation.core.engines.base import Engine, EngineError
from translation.core.languages import Language
from translation.core.literals import Shielded
from translation.core.values import Value


class Answers(dict[str, str]):
    """The translation of each source that has been asked for."""

    def __init__(self, engine: Engine, language: Language) -> None:
        self._engine = engine
        self._language = language

    def ask(self, sources: Iterable[str]) -> None:
        """A source that loses a value is asked again: first in plainer English, then masked."""
        new = [source for source in dict.fromkeys(sources) if source not in self]
        # Engines make words up for a line that has none, such as `***` or `12`.
        self.update({source: source for source in new})
        new = [source for source in new if literals.has_prose(source)]
        outputs = self._translate([literals.shield(s, self._engine.placeholder) for s in new])
        self.update(zip(new, outputs, strict=True))
        for rewrite in (self._reworded, self._masked):
            lossy = {s: lost for s in new if (lost := self._lost(s, self[s])) and self._sound(s)}
            retries = {s: again for s, lost in lossy.items() if (again := rewrite(s, lost))}
            for source, output in zip(retries, self._translate([*retries.values()]), strict=True):
                better = len(self._lost(source, output)) < len(lossy[source])
                if better and self._harm(source, output) <= self._harm(source, self[source]):
                    self[source] = output
            new = [*lossy]

    def _lost(self, source: str, output: str) -> list[Value]:
        return lost_values(source, output, self._language)

    def _sound(self, source: str) -> bool:
        return not any(p.fatal for p in check_output(source, self[source], self._language))

    def _harm(self, source: str, output: str) -> float:
        names = placeholders.present(self._engine.placeholder, source)
        gone = sum(not spans for spans in placeholders.locate(names, output))
        return gone + cost(*check_output(source, output, self._language))

    def _reworded(self, source: str, lost: list[Value]) -> Shielded | None:
        text = _replaced(source, lost, Value.in_english)
        return literals.shield(text, self._engine.placeholder) if text != source else None

    def _masked(self, source: str, lost: list[Value]) -> Shielded:
        written = {value.span: value.in_language(self._language) for value in lost}
        return literals.shield(source, self._engine.placeholder, written)

    def _translate(self, shielded: Sequence[Shielded]) -> list[str]:
        engine, language = self._engine, self._language
        texts = list(dict.fromkeys(each.text for each in shielded))
        outputs = engine.translate(texts, language.code) if texts else []
        if len(outputs) != len(texts):
            raise EngineError(
                f"The engine {engine.name} returned {len(outputs)} translations "
                f"for {len(texts)} sentences."
            )
        tidied = dict(zip(texts, map(language.tidy, outputs), strict=True))
        return [literals.restore(s, tidied[s.text], engine.placeholder, language) for s in shielded]


def _replaced(text: str, found: list[Value], write: Callable[[Value], str]) -> str:
    for value in reversed(found):
        text = text[: value.span.start] + write(value) + text[value.span.end :]
    return re.sub(" {2,}", " ", text)
