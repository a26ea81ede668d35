"""Counting known phrases in text."""

from collections import Counter
from collections.abc import Collection, Iterable

Phrase = tuple[str, ...]


def count_phrases(phrases: Collection[Phrase], sentences: Iterable[Phrase]) -> Counter[Phrase]:
    starts = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    counts: Counter[Phrase] = Counter()
    for words in sentences:
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and words[start:end] in starts:
                counts[words[start:end]] += 1
                end += 1
    return counts
