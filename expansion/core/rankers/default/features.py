"""What speaks for each expansion of a mention, as numbers."""

from collections.abc import Sequence
from math import log, log1p, sqrt

import numpy as np

from expansion.core.embeddings.minilm import MiniLM
from expansion.core.embeddings.words import Vectors, unit, word_vectors
from expansion.core.glossary import KNOWN_IN_FIELD, OBSCURE, Expansion
from expansion.core.index.scoring import gain
from expansion.core.index.vocabulary import probability
from expansion.core.rankers.default.candidates import Candidate, Features, Topic
from expansion.core.rankers.default.passage import Passage
from expansion.core.text.words import LINKING_WORDS, tokenize

#: The cosine up to which two words count as unrelated, and from which one is shown as evidence.
UNRELATED, CLOSE = 0.2, 0.35
READ_KEYWORDS = 24


def standing(expansion: Expansion) -> int:
    """Its popularity. What a curator approved counts as known in its field."""
    return max(expansion.popularity, KNOWN_IN_FIELD if expansion.approved else OBSCURE)


def is_described(expansion: Expansion) -> bool:
    """Whether a person chose this expansion, rather than a corpus or a list supplying it."""
    return expansion.approved or expansion.source == "model-written"


def _spellings(expansion: Expansion) -> tuple[str, str]:
    """As the glossary has it, and with small letters for small words: MOU and MoU."""
    words = tokenize(expansion.text.lower())
    initials = "".join(w[0] if w in LINKING_WORDS else w[0].upper() for w in words)
    own = expansion.abbreviation.replace(".", "")
    return own, own if initials.isupper() else initials


def prior(expansion: Expansion, abbreviation: str) -> Features:
    """How likely an expansion is before any context is read."""
    return {
        **{f"popularity {level}": standing(expansion) >= level for level in range(2, 6)},
        "described": is_described(expansion),
        "mined": expansion.times_defined > 0,
        "times defined": log1p(expansion.times_defined),
        "times used": log1p(expansion.times_used),
        "much used": max(log1p(expansion.times_used) - 4, 0),
        "common noun": expansion.text[:1].islower(),
        "not in glossary": expansion.id is None,
        "other case": abbreviation not in _spellings(expansion),
    }


def in_passage(passage: Passage, candidates: Sequence[Candidate]) -> list[Features]:
    """How well the words near the mention fit each candidate."""
    return [
        {**_retrieval(passage, c), **_by_vectors(passage, c), **_grammar(passage, c)}
        for c in candidates
    ]


def _retrieval(passage: Passage, candidate: Candidate) -> Features:
    pooled, own = candidate.profile.pooled, candidate.profile.contexts[0]
    size = candidate.meaning.size
    shared = {term: weight for term, weight in passage.weights.items() if term in pooled}
    gains = [weight * gain(term, pooled[term]) for term, weight in shared.items()]
    return {
        "retrieval": sqrt(sum(gains)),
        "retrieval by richness": sqrt(sum(gains)) * candidate.meaning.richness,
        "retrieval: repeated terms": sqrt(sum(w * log(pooled[t]) for t, w in shared.items())),
        "retrieval: next word": sum(log1p(pooled[t]) for t, w in shared.items() if w == 1),
        # Jelinek-Mercer smoothing, which does not favour expansions with many contexts.
        "retrieval: by share": sqrt(
            sum(w * log1p(pooled[t] / (size + 50) / probability(t) / 4) for t, w in shared.items())
        ),
        "retrieval: best term": max(gains, default=0.0),
        "retrieval: shared terms": sqrt(sum(shared.values())),
        "retrieval: description": sqrt(sum(w * gain(t, 1) for t, w in shared.items() if t in own)),
        "retrieval: length": passage.amount * log1p(size),
    }


def _closeness(passage: Passage, candidate: Candidate) -> Vectors:
    """For each word of the passage that has a vector, the cosine to the nearest keyword."""
    keywords = word_vectors().vectors(candidate.meaning.rows)
    return np.asarray((passage.words @ keywords.T).max(axis=1, initial=0.0))


def _by_vectors(passage: Passage, candidate: Candidate) -> Features:
    meaning = candidate.meaning
    name, pool, largest, *contexts = (meaning.vectors @ passage.vector).tolist()
    related = np.maximum(_closeness(passage, candidate) - UNRELATED, 0) @ passage.salience
    return {
        "vectors: name": name,
        "vectors: description": contexts[0],
        "vectors: pool": pool,
        "vectors: pool by amount": pool * passage.amount,
        "vectors: largest context": largest,
        "vectors: best context": max(contexts),
        "vectors: best word": float(
            (passage.words @ meaning.pool * passage.salience).max(initial=0)
        ),
        "vectors: pool by richness": pool * meaning.richness,
        "vectors: keywords": sqrt(related),
        "vectors: keywords by richness": sqrt(related) * meaning.richness,
        "examples: best": max((contexts[n] for n in meaning.examples), default=0.0),
    }


def _grammar(passage: Passage, candidate: Candidate) -> Features:
    the, measure = candidate.expansion.takes_the, candidate.meaning.measure
    common = candidate.expansion.text[:1].islower()
    return {
        "the, wanted": passage.after_the * (the is True),
        "the, unwanted": passage.after_the * (the is False and not common),
        "no the, wanted": (1 - passage.after_the) * (the is True),
        "counted common noun": passage.counted * common,
        "measure after number": passage.after_number * measure,
        "measure without number": (1 - passage.after_number) * max(measure, 0.1),
    }


def by_minilm(model: MiniLM, passage: Passage, candidate: Candidate, closed: bool) -> Features:
    expansion, meaning = candidate.expansion, candidate.meaning
    window = model.vector(passage.window)
    label = ": ".join(filter(None, (expansion.text, expansion.description)))
    similarity = float(window @ model.vector(label))
    projected = unit(window @ word_vectors().projection)
    _, pool, largest = (meaning.vectors[:3] @ projected).tolist()
    found = {
        "MiniLM: label": similarity,
        "MiniLM: label by richness": similarity * meaning.richness,
        "MiniLM: pool": pool,
        "MiniLM: pool by richness": pool * meaning.richness,
        "MiniLM: largest context": largest,
    }
    # This doubles MiniLM's work, which a script can wait for and someone who is typing cannot.
    if closed:
        words = [term for term in meaning.keywords if term not in meaning.name_terms]
        summary = " ".join((expansion.text, *words[:READ_KEYWORDS]))
        found["MiniLM: keywords"] = float(window @ model.vector(summary))
    return found


def against_all(passage: Passage, topic: Topic) -> Features:
    """What speaks for none of the expansions being right."""
    return {
        "none": 1.0,
        "none: amount of context": passage.amount,
        "none: topic": topic.weight,
        "none: two letters": len(passage.abbreviation) <= 2,
        "none: four letters": len(passage.abbreviation) >= 4,
        "none: after the": passage.after_the,
        "none: counted": passage.counted,
        "none: after number": passage.after_number,
    }


def evidence(passage: Passage, candidate: Candidate) -> tuple[str, ...]:
    """The words nearby that its contexts hold, or that lie close to them in meaning."""
    pooled = candidate.profile.pooled
    known = [term for term in passage.weights if term in word_vectors().rows]
    closeness = _closeness(passage, candidate)
    strength = {
        term: float(2 * close * salience)
        for term, close, salience in zip(known, closeness, passage.salience, strict=True)
        if close >= CLOSE
    }
    for term in passage.weights.keys() & pooled.keys():
        strength[term] = strength.get(term, 0.0) + passage.weights[term] * gain(term, pooled[term])
    ordered = sorted(strength, key=lambda term: (-strength[term], term))
    return tuple(dict.fromkeys(passage.spelling[term] for term in ordered))
