"""The terms that contexts and queries are made of, and how common each is in English."""

import lzma
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from expansion.core.text.words import content_words

DATA = Path(__file__).parents[2] / "data" / "ranker"
FREQUENCIES = DATA / "frequencies.tsv.xz"
#: The probability of a term too rare to be listed.
RARE = 3e-7


@lru_cache(maxsize=200_000)
def singular(word: str) -> str:
    """Harman's S-stemmer, so that `taxes` finds `tax`."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "sses", "ches", "shes")) else word[:-1]


def terms(text: str) -> list[str]:
    return list(map(singular, content_words(text)))


@lru_cache(maxsize=200_000)
def terms_of_word(word: str) -> tuple[str, ...]:
    """`terms` of one word, remembered, and with `ﬁ` read as `fi`."""
    return tuple(terms(unicodedata.normalize("NFKC", word)))


def term_counts(text: str) -> dict[str, int]:
    """`Counter(terms(text))`, but quick on bags of words, which repeat themselves."""
    counts: dict[str, int] = {}
    for chunk, times in Counter(text.split()).items():
        for term in terms_of_word(chunk):
            counts[term] = counts.get(term, 0) + times
    return counts


@cache
def probabilities() -> Mapping[str, float]:
    with lzma.open(FREQUENCIES, "rt", encoding="utf-8") as lines:
        counts = {term: int(count) for term, count in map(str.split, lines)}
    total = sum(counts.values())
    return {term: count / total for term, count in counts.items()}


def probability(term: str) -> float:
    """The collection model of query likelihood.

    It is bundled, so that a score does not depend on how much of the glossary is indexed.
    """
    return probabilities().get(term, RARE)
