"""An expansion and a document, each made ready to be compared with many passages."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import log, log1p, sqrt
from weakref import WeakKeyDictionary

import numpy as np

from expansion.core.embeddings.words import Vectors, unit, word_vectors
from expansion.core.glossary import Expansion, key
from expansion.core.index.scoring import Profile, gain
from expansion.core.index.vocabulary import probability, terms
from expansion.core.rankers.default.field import Field, Witnesses
from expansion.core.rankers.document import Document

Features = Mapping[str, float]

#: The newest contexts that are compared one by one. All of them count in retrieval.
SEPARATE_CONTEXTS = 16
KEYWORDS = 48
TOPIC_TERMS = 100


@dataclass(frozen=True)
class Meaning:
    """What is worked out once for each state of an expansion."""

    name_terms: frozenset[str]
    #: The vectors of all its contexts together and of the largest, then of each.
    vectors: Vectors
    #: Its most telling terms, and their rows among the word vectors.
    keywords: list[str]
    rows: list[int]
    #: Which contexts show the abbreviation itself in use, as corrections do.
    examples: list[int]
    size: int
    #: How much it reads like something that follows a number.
    measure: float

    @property
    def richness(self) -> float:
        """Below 0 with fewer words of context than is usual, and above with more."""
        return log1p(min(self.size, 1500)) - 5

    @property
    def pool(self) -> Vectors:
        return np.asarray(self.vectors[0])

    @property
    def description(self) -> Vectors:
        return np.asarray(self.vectors[2])


@lru_cache(maxsize=20_000)
def name_terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))


@cache
def _measure() -> Vectors:
    return word_vectors().set(terms("unit measure currency clock noon zone era years calendar"))


def _meaning(expansion: Expansion, profile: Profile) -> Meaning:
    words = word_vectors()
    name = name_terms(expansion.text)
    own = terms(expansion.abbreviation)
    contexts = [profile.contexts[0], *profile.contexts[1:][-SEPARATE_CONTEXTS:]]
    bags = [{term: n for term, n in c.items() if term not in own} for c in contexts]
    each = np.array([words.bag(bag) for bag in bags])
    sizes = np.array([len(bag) for bag in bags], dtype=np.float32)
    # A word of a short context says more than one of a long context.
    telling: Counter[str] = Counter()
    for bag in bags:
        telling.update({term: n / sqrt(len(bag)) for term, n in bag.items()})
    keywords = dict(telling.most_common(KEYWORDS))
    summaries = unit(sizes**0.25 @ each), each[sizes.argmax()]
    return Meaning(
        name,
        np.vstack([*summaries, each]),
        list(keywords),
        words.known(keywords)[0],
        [i for i, c in enumerate(contexts) if i and own and all(t in c for t in own)],
        sum(profile.pooled.values()),
        float(each[0] @ _measure()),
    )


_meanings: WeakKeyDictionary[Profile, Meaning] = WeakKeyDictionary()


class Topic:
    """What the whole document is about."""

    def __init__(self, document: Document) -> None:
        self.counts = document.frequencies
        self.size = len(document.terms)
        telling = {t: sqrt(n) * -log(probability(t)) for t, n in self.counts.items()}
        self.terms = sorted(telling, key=lambda term: -telling[term])[:TOPIC_TERMS]
        self.vector = word_vectors().bag({t: sqrt(n) for t, n in self.counts.items()})
        #: 0 for a sentence, which has no topic beyond the mention's passage, and 1 for a page.
        self.weight = min(max(log(max(self.size, 1) / 15) / 2.5, 0.0), 1.0)
        self._witnesses = Witnesses(document.abbreviations)

    def field(self, abbreviation: str) -> Field:
        return self._witnesses.field(key(abbreviation))


@dataclass(frozen=True)
class Candidate:
    expansion: Expansion
    profile: Profile
    topic: Topic

    @cached_property
    def meaning(self) -> Meaning:
        if self.profile not in _meanings:
            _meanings[self.profile] = _meaning(self.expansion, self.profile)
        return _meanings[self.profile]

    @cached_property
    def in_document(self) -> Features:
        topic, meaning, pooled = self.topic, self.meaning, self.profile.pooled
        gains = sum(gain(term, pooled[term]) for term in topic.terms if term in pooled)
        return {
            "size of contexts": log1p(meaning.size),
            "no context": len(self.profile.contexts) == 1,
            "examples": log1p(len(meaning.examples)),
            "topic: retrieval": topic.weight * sqrt(gains),
            "topic: size of contexts": topic.weight * log1p(meaning.size),
            "topic: description": topic.weight * float(topic.vector @ meaning.description),
            "topic: pool": topic.weight * float(topic.vector @ meaning.pool),
        }
