"""Reduce passages to bags of words, which rank as well and copy no sentence."""

import math
import sys
from collections import Counter
from collections.abc import Iterable

from expansion.core.text.words import content_words

_RARE = 2e-5


def count_words(contexts: Iterable[str], without: Iterable[str]) -> Counter[str]:
    """The content words of the passages, apart from the occurrences of these phrases."""
    phrases = sorted({" ".join(content_words(text)) for text in without}, key=lambda p: -len(p))
    words = f" {' '.join(content_words(' '.join(contexts)))} "
    for phrase in filter(None, phrases):
        words = words.replace(f" {phrase} ", " ").replace(f" {phrase}s ", " ")
    return Counter(map(sys.intern, words.split()))


class Background:
    """How common each word is around all expansions."""

    def __init__(self, counts: Iterable[Counter[str]]) -> None:
        spread: Counter[str] = Counter()
        for count in counts:
            spread.update(count.keys())
        total = spread.total()
        # A word met around one expansion alone is mostly a typing error or a passing name.
        self._share = {word: times / total for word, times in spread.items() if times > 1}

    def bag(self, counts: Counter[str], size: int) -> str:
        """The most telling words, sorted. A word stands 1 + log2(its count) times."""
        total = counts.total()
        # Each word's part in the Kullback-Leibler divergence from the background. A rarer word
        # is no more use than one of `_RARE`, because a new text is so unlikely to have it.
        gains = sorted(
            (-times * math.log(times / total / max(share, _RARE)), word)
            for word, times in counts.items()
            if (share := self._share.get(word))
        )
        words = sorted(word for _, word in gains[:size])
        return " ".join(word for word in words for _ in range(counts[word].bit_length()))
