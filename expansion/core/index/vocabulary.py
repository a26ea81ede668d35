"""The terms that contexts and queries are made of, and how common each is in English."""

import lzma
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from expansion.core.words import content_words

DATA = Path(__file__).parents[2] / "data" / "ranker"
FREQUENCIES = DATA / "frequencies.tsv.xz"
KEPT_TERMS = 60_000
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


def count_frequencies(texts: Iterable[str], path: Path = FREQUENCIES) -> None:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(terms(text))
    with lzma.open(path, "wt", encoding="utf-8") as file:
        file.writelines(f"{term}\t{count}\n" for term, count in counts.most_common(KEPT_TERMS))
