"""What speaks for each expansion of a mention, as numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import log, log1p, sqrt
from weakref import WeakKeyDictionary

import numpy as np

from expansion.core.embeddings.minilm import MiniLM
from expansion.core.embeddings.words import Vectors, unit, word_vectors
from expansion.core.glossary import Expansion
from expansion.core.index.scoring import Profile, gain
from expansion.core.index.vocabulary import probability, terms
from expansion.core.rankers.default.passage import Passage
from expansion.core.rankers.document import Document

Features = Mapping[str, float]

#: The newest contexts that are compared one by one. All of them count in the pool.
SEPARATE_CONTEXTS = 12
TOPIC_TERMS = 100
#: The cosine from which a word is shown as speaking for an expansion.
CLOSE = 0.3


@cache
def _measure() -> Vectors:
    return word_vectors().set(terms("unit measure currency clock noon zone era years calendar"))


def standing(expansion: Expansion) -> int:
    """Its popularity. What a curator entered without one counts as fairly well known."""
    return expansion.popularity or (3 if expansion.source == "curator" else 1)


def prior(expansion: Expansion, abbreviation: str) -> Features:
    """How likely an expansion is before any context is read."""
    vouched = expansion.source == "curator"
    return {
        **{f"popularity {level}": standing(expansion) >= level for level in range(2, 6)},
        "described": vouched or expansion.source == "model-written",
        "mined": expansion.times_defined > 0,
        "times defined": log1p(expansion.times_defined),
        "times used": log1p(expansion.times_used),
        "common noun": expansion.text[:1].islower(),
        "not in glossary": expansion.id is None,
        "other case": expansion.abbreviation.replace(".", "") != abbreviation,
    }


@dataclass(frozen=True)
class Meaning:
    """What is worked out once for each state of an expansion."""

    name_terms: frozenset[str]
    name: Vectors
    description: Vectors
    pool: Vectors
    contexts: Vectors
    #: Which contexts show the abbreviation itself in use, as corrections do.
    examples: list[int]
    size: int
    measure: float


_meanings: WeakKeyDictionary[Profile, Meaning] = WeakKeyDictionary()


def meaning(expansion: Expansion, profile: Profile) -> Meaning:
    if found := _meanings.get(profile):
        return found
    words = word_vectors()
    name = frozenset(terms(expansion.text))
    own = terms(expansion.abbreviation)
    contexts = [profile.contexts[0], *profile.contexts[1:][-SEPARATE_CONTEXTS:]]
    vectors = np.array([words.bag({t: n for t, n in c.items() if t not in own}) for c in contexts])
    found = _meanings[profile] = Meaning(
        name,
        words.set(sorted(name)),
        vectors[0],
        unit(vectors[1:].sum(axis=0)) if len(contexts) > 1 else vectors[0],
        vectors,
        [i for i, c in enumerate(contexts) if i and own and all(t in c for t in own)],
        sum(profile.pooled.values()),
        float(vectors[0] @ _measure()),
    )
    return found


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


@dataclass(frozen=True)
class Candidate:
    expansion: Expansion
    profile: Profile
    topic: Topic

    @cached_property
    def meaning(self) -> Meaning:
        return meaning(self.expansion, self.profile)

    @cached_property
    def in_document(self) -> Features:
        topic, meaning, pooled = self.topic, self.meaning, self.profile.pooled
        gains = sum(gain(term, pooled[term]) for term in topic.terms if term in pooled)
        named = sum(term in topic.counts for term in meaning.name_terms)
        share = named / max(len(meaning.name_terms), 1)
        return {
            "size of contexts": log1p(meaning.size),
            "no context": len(meaning.contexts) == 1,
            "examples": log1p(len(meaning.examples)),
            "name in document": share,
            "whole name in document": share == 1,
            "topic: name in document": topic.weight * share,
            "topic: retrieval": topic.weight * sqrt(gains),
            "topic: size of contexts": topic.weight * log1p(meaning.size),
            "topic: description": topic.weight * float(topic.vector @ meaning.description),
            "topic: pool": topic.weight * float(topic.vector @ meaning.pool),
        }


def in_passage(passage: Passage, candidates: Sequence[Candidate]) -> list[Features]:
    """How well the words near the mention fit each candidate."""
    words = word_vectors()
    vector = words.bag(passage.weights)
    rows, salience = words.known(passage.weights)
    nearby = words.vectors(rows)
    amount = sqrt(sum(passage.weights.values()))
    found = []
    for candidate in candidates:
        expansion, meaning, pooled = (
            candidate.expansion,
            candidate.meaning,
            candidate.profile.pooled,
        )
        shared = {term: weight for term, weight in passage.weights.items() if term in pooled}
        gains = [weight * gain(term, pooled[term]) for term, weight in shared.items()]
        own = candidate.profile.contexts[0]
        similar = meaning.contexts @ vector
        pool = float(vector @ meaning.pool)
        closest = (nearby @ meaning.contexts.T).max(axis=1) * salience if rows else np.zeros(1)
        lower_case = expansion.text[:1].islower()
        found.append(
            {
                "retrieval": sqrt(sum(gains)),
                "retrieval: best term": max(gains, default=0.0),
                "retrieval: shared terms": sqrt(sum(shared.values())),
                "retrieval: description": sqrt(
                    sum(weight * gain(t, 1) for t, weight in shared.items() if t in own)
                ),
                "retrieval: length": amount * log1p(meaning.size),
                "vectors: name": float(vector @ meaning.name),
                "vectors: description": float(similar[0]),
                "vectors: pool": pool,
                "vectors: pool by amount": pool * amount,
                "vectors: best context": float(similar.max()),
                "vectors: best word": float(closest.max()),
                "examples: best": float(similar[meaning.examples].max(initial=0.0)),
                "the, wanted": passage.after_the * (expansion.takes_the is True),
                "the, unwanted": passage.after_the
                * (expansion.takes_the is False and not lower_case),
                "no the, wanted": (1 - passage.after_the) * (expansion.takes_the is True),
                "counted common noun": passage.counted * lower_case,
                "measure after number": passage.after_number * meaning.measure,
                "measure without number": (1 - passage.after_number) * max(meaning.measure, 0.1),
            }
        )
    return found


def label(expansion: Expansion) -> str:
    """What MiniLM reads of an expansion."""
    return expansion.text


def by_minilm(model: MiniLM, passage: Passage, candidate: Candidate) -> Features:
    window = model.vector(passage.window)
    projected = unit(window @ word_vectors().projection)
    return {
        "MiniLM: name": float(window @ model.vector(label(candidate.expansion))),
        "MiniLM: description": float(projected @ candidate.meaning.description),
        "MiniLM: pool": float(projected @ candidate.meaning.pool),
    }


def against_all(passage: Passage, topic: Topic) -> Features:
    """What speaks for none of the expansions being right."""
    return {
        "none": 1.0,
        "none: amount of context": sqrt(sum(passage.weights.values())),
        "none: topic": topic.weight,
        "none: two letters": len(passage.abbreviation) <= 2,
        "none: four letters": len(passage.abbreviation) >= 4,
        "none: after the": passage.after_the,
        "none: counted": passage.counted,
        "none: after number": passage.after_number,
    }


def evidence(passage: Passage, candidate: Candidate) -> tuple[str, ...]:
    """The words nearby that its contexts hold, or that lie close to them in meaning."""
    words, pooled = word_vectors(), candidate.profile.pooled
    known = [term for term in passage.weights if term in words.rows]
    rows, factors = words.known(passage.weights)
    closeness = (words.vectors(rows) @ candidate.meaning.contexts.T).max(axis=1)
    strength = {
        term: float(4 * close * factor)
        for term, close, factor in zip(known, closeness, factors, strict=True)
        if close >= CLOSE
    }
    for term in passage.weights.keys() & pooled.keys():
        strength[term] = strength.get(term, 0.0) + passage.weights[term] * gain(term, pooled[term])
    ordered = sorted(strength, key=lambda term: (-strength[term], term))
    return tuple(dict.fromkeys(passage.spelling[term] for term in ordered))
