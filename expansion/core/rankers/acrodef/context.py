"""The kinds of context of section 3.3. Each orders a text's words, the most telling first."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from expansion.core.analysis import Mention
from expansion.core.index.vocabulary import probability, singular
from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS, language_of

#: How many words of each kind are considered, which keeps the time for a mention constant.
CONSIDERED = 60

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s\"“«(]*$")


class PageWords:
    """The significant words of the text in which an abbreviation stands."""

    def __init__(self, text: str, page_count: Callable[[str], int]) -> None:
        self._text = text
        self._page_count = page_count
        self.language = language_of(text)
        self._found = [
            (match.start(), singular(word), match[0])
            for match in _WORD.finditer(text)
            if len(word := match[0].lower()) > 1
            and word not in TOOL_WORDS[self.language]
            and not word.isdigit()
        ]
        self._counts = Counter(word for _, word, _ in self._found)
        #: How the text first writes each word.
        self.spelling = {word: written for _, word, written in reversed(self._found)}

    def most_frequent(self, mention: Mention) -> Iterator[str]:
        return iter(self._by_frequency)

    def proper_names(self, mention: Mention) -> Iterator[str]:
        return iter(self._names)

    def rarest(self, mention: Mention) -> Iterator[str]:
        return iter(self._by_rarity)

    def surrounding_terms(self, mention: Mention) -> Iterator[str]:
        index = bisect_left(self._found, (mention.start,))
        near = self._found[max(0, index - CONSIDERED) : index + CONSIDERED]
        near.sort(
            key=lambda found: max(found[0] - mention.end, mention.start - found[0] - len(found[2]))
        )
        return (word for _, word, _ in near)

    @cached_property
    def _by_frequency(self) -> list[str]:
        # In a short text every word occurs once, and then the rarer one says more.
        return sorted(self._counts, key=lambda word: (-self._counts[word], probability(word)))

    @cached_property
    def _names(self) -> list[str]:
        names = {word for start, word, written in self._found if self._is_name(start, written)}
        return [word for word in self._by_frequency if word in names]

    @cached_property
    def _by_rarity(self) -> list[str]:
        """By the pages that hold them; those on none come last, rarest in English first."""
        counts = {word: self._page_count(word) for word in self._counts}
        return sorted(counts, key=lambda word: (not counts[word], counts[word], probability(word)))

    def _is_name(self, start: int, written: str) -> bool:
        if not written.istitle():
            return False
        opens = _SENTENCE_START.search(self._text[max(0, start - 5) : start])
        return not opens or usage(written).title > usage(written).lower


KINDS: Mapping[str, Callable[[PageWords, Mention], Iterator[str]]] = {
    "frequent": PageWords.most_frequent,
    "names": PageWords.proper_names,
    "rare": PageWords.rarest,
    "terms": PageWords.surrounding_terms,
}


def choose_context(
    words: Sequence[str], size: int, has_pages: Callable[[Sequence[str]], bool]
) -> list[str]:
    """The first words, skipping any that would leave every expansion without a page."""
    context: list[str] = []
    for word in words:
        if len(context) == size:
            break
        if word not in context and has_pages([*context, word]):
            context.append(word)
    return context
