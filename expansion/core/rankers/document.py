"""A text as rankers see it, cut into words once however many mentions it has."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from expansion.core.analysis import Mention, Span
from expansion.core.glossary import Expansion
from expansion.core.index.vocabulary import terms_of_word
from expansion.core.sentences import split_sentences

_WORD = re.compile(r"[^\W_]+")


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        #: The words other than stop words, as index terms, and where each starts.
        self.terms: list[str] = []
        self.starts: list[int] = []
        #: How the text first writes each term.
        self.spelling: dict[str, str] = {}
        #: What each of its abbreviations may mean, by `key()`, the most used first.
        self.abbreviations: Mapping[str, Sequence[Expansion]] = {}
        for match in _WORD.finditer(text):
            word = match[0]
            for term in terms_of_word(word):
                self.terms.append(term)
                self.starts.append(match.start())
                self.spelling.setdefault(term, word)

    @cached_property
    def frequencies(self) -> Counter[str]:
        return Counter(self.terms)

    @cached_property
    def sentences(self) -> list[Span]:
        return split_sentences(self.text)

    def sentence(self, mention: Mention) -> Span:
        following = bisect_right(self.sentences, mention.start, key=lambda span: span.start)
        return self.sentences[max(following - 1, 0)]

    def count(self, start: int, end: int) -> int:
        """How many terms begin between two offsets."""
        return bisect_left(self.starts, end) - bisect_left(self.starts, start)

    def before(self, mention: Mention, count: int) -> list[str]:
        """The terms before a mention, the nearest first."""
        end = bisect_left(self.starts, mention.start)
        return self.terms[max(0, end - count) : end][::-1]

    def after(self, mention: Mention, count: int) -> list[str]:
        start = bisect_right(self.starts, mention.end - 1)
        return self.terms[start : start + count]

    def words(self, found: Iterable[str]) -> tuple[str, ...]:
        """Terms as the text writes them."""
        return tuple(self.spelling[term] for term in found)
