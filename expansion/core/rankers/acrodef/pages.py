"""The pages that are counted for one abbreviation."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from expansion.core.rankers.acrodef.library import Snapshot


class Pages:
    """The library's pages, and the glossary's contexts of the abbreviation's expansions.

    A context has lost its word order, but is known to be about its expansion. So it counts as a
    page that holds the expansion as a string, the abbreviation, and its own words.
    """

    def __init__(
        self,
        library: Snapshot,
        contexts: Iterable[tuple[Collection[Sequence[str]], Iterable[str]]] = (),
    ) -> None:
        self._library = library
        self._contexts: dict[tuple[str, ...], int] = defaultdict(int)
        for number, (phrases, words) in enumerate(contexts):
            for word in {*words, *(word for phrase in phrases for word in phrase)}:
                self._contexts[word,] |= 1 << number
            for phrase in phrases:
                self._contexts[tuple(phrase)] |= 1 << number

    def nb(self, phrases: Collection[Sequence[str]], context: Collection[str]) -> int:
        in_library = in_contexts = -1
        for phrase in (*map(tuple, phrases), *((word,) for word in context)):
            in_library = in_library and in_library & self._library.holding(phrase)
            in_contexts &= self._contexts.get(phrase, 0)
        return in_library.bit_count() + in_contexts.bit_count()
