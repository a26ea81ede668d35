"""What speaks for each expansion of a mention, as numbers."""

from collections.abc import Sequence
from math import log, log1p, sqrt

import numpy as np

from expansion.core.embeddings.encoder import Encoder
from expansion.core.embeddings.words import Vectors, unit, word_vectors
from expansion.core.glossary import Expansion
from expansion.core.index.scoring import gain
from expansion.core.index.vocabulary import probability
from expansion.core.rankers.default.candidates import Candidate, Features, Topic, name_terms
from expansion.core.rankers.default.field import Field, standing
from expansion.core.rankers.default.passage import Passage, Shape
from expansion.core.text.words import LINKING_WORDS, tokenize

#: The cosine up to which two words count as unrelated, and from which one is shown as evidence.
UNRELATED, CLOSE = 0.2, 0.35
READ_KEYWORDS = 24
LABEL_CHARACTERS = 400


def is_described(expansion: Expansion) -> bool:
    """Whether a person chose this expansion, rather than a corpus or a list supplying it."""
    return expansion.approved or expansion.source == "model-written"


def _is_spelled(expansion: Expansion, abbreviation: str) -> bool:
    """As the glossary has it, or with small letters for small words: MOU and MoU."""
    if abbreviation == expansion.abbreviation.replace(".", ""):
        return True
    words = tokenize(expansion.text.lower())
    initials = "".join(w[0] if w in LINKING_WORDS else w[0].upper() for w in words)
    return abbreviation == initials and not initials.isupper()


def at_a_glance(expansions: Sequence[Expansion], shape: Shape, topic: Topic) -> list[Features]:
    """What is known without the contexts: for each expansion and, last, for "none of these"."""
    field = topic.field(shape.abbreviation)
    levels = sorted(map(standing, expansions))
    alone = levels[-1] if levels[-2:-1] != levels[-1:] else None
    return [
        *(_glance(e, shape, topic, best_known=standing(e) == alone) for e in expansions),
        _against_all(expansions, shape, topic, field),
    ]


def _glance(expansion: Expansion, shape: Shape, topic: Topic, best_known: bool) -> Features:
    described = is_described(expansion)
    level, the, common = standing(expansion), expansion.takes_the, expansion.text[:1].islower()
    name, used = name_terms(expansion.text), log1p(expansion.times_used)
    named = len(topic.counts.keys() & name) / max(len(name), 1)
    return {
        "popularity 2": level >= 2,
        "popularity 3": level >= 3,
        "popularity 4": level >= 4,
        "popularity 5": level >= 5,
        "best known": best_known,
        "described": described,
        "described, never mined": described and not expansion.times_defined,
        "described, four letters": described and len(shape.abbreviation) >= 4,
        "mined": expansion.times_defined > 0,
        "times defined": log1p(expansion.times_defined),
        "times used": used,
        "much used": max(used - 4, 0),
        "common noun": common,
        "not in glossary": expansion.id is None,
        "other case": not _is_spelled(expansion, shape.abbreviation),
        "name in document": named,
        "whole name in document": named == 1,
        "topic: name in document": topic.weight * named,
        "the, wanted": shape.after_the * (the is True),
        "the, unwanted": shape.after_the * (the is False and not common),
        "no the, wanted": (1 - shape.after_the) * (the is True),
        "counted common noun": shape.counted * common,
    }


def _against_all(
    expansions: Sequence[Expansion], shape: Shape, topic: Topic, field: Field
) -> Features:
    """The longer an abbreviation is, the less likely it has a meaning that nobody has listed."""
    letters = len(shape.abbreviation)
    return {
        "none": 1.0,
        "none: rivals": log(len(expansions)),
        "none: one is described": any(map(is_described, expansions)),
        "none: topic": topic.weight,
        "none: field": field.strength,
        "none: two letters": letters <= 2,
        "none: four letters": letters >= 4,
        "none: five letters": letters >= 5,
        "none: after the": shape.after_the,
        "none: counted": shape.counted,
        "none: after number": shape.after_number,
    }


def in_passage(passage: Passage, candidate: Candidate) -> Features:
    """How well the words near the mention fit a candidate."""
    shape, measure = passage.shape, candidate.meaning.measure
    return {
        **_retrieval(passage, candidate),
        **_by_vectors(passage, candidate),
        "measure after number": shape.after_number * measure,
        "measure without number": (1 - shape.after_number) * max(measure, 0.1),
    }


def _retrieval(passage: Passage, candidate: Candidate) -> Features:
    pooled, size = candidate.profile.pooled, candidate.meaning.size
    shared = {term: weight for term, weight in passage.weights.items() if term in pooled}
    gains = [weight * gain(term, pooled[term]) for term, weight in shared.items()]
    return {
        "retrieval": sqrt(sum(gains)),
        "retrieval by richness": sqrt(sum(gains)) * candidate.meaning.richness,
        # Jelinek-Mercer smoothing, which does not favour expansions with many contexts.
        "retrieval: by share": sqrt(
            sum(w * log1p(pooled[t] / (size + 50) / probability(t) / 4) for t, w in shared.items())
        ),
        "retrieval: best term": max(gains, default=0.0),
        "retrieval: shared terms": sqrt(sum(shared.values())),
        "retrieval: length": passage.amount * log1p(size),
    }


def _closeness(passage: Passage, candidate: Candidate) -> Vectors:
    """For each word of the passage that has a vector, the cosine to the nearest keyword."""
    keywords = word_vectors().vectors(candidate.meaning.rows)
    # Word by word: for one large product numpy starts threads, which cost more than they save.
    return np.asarray((passage.words[:, None] @ keywords.T).max(axis=(1, 2), initial=0.0))


def _by_vectors(passage: Passage, candidate: Candidate) -> Features:
    meaning = candidate.meaning
    pool, largest, *contexts = (meaning.vectors @ passage.vector).tolist()
    related = np.maximum(_closeness(passage, candidate) - UNRELATED, 0) @ passage.salience
    return {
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


def by_encoder(
    model: Encoder, passage: Passage, candidates: Sequence[Candidate], closed: bool
) -> list[Features]:
    """How close each candidate is to the sentence, and how far it is behind the closest."""
    sentence = unit(np.sum([model.vector(window) for window in passage.windows], axis=0))
    projected = unit(np.einsum("i,ij", sentence, word_vectors().projection))

    def closeness(*parts: str) -> float:
        return float(sentence @ model.vector(": ".join(filter(None, parts))[:LABEL_CHARACTERS]))

    rows = []
    for candidate in candidates:
        expansion, meaning = candidate.expansion, candidate.meaning
        name, pool = closeness(expansion.text), float(meaning.pool @ projected)
        row = {
            "encoder: name": name,
            "encoder: name by richness": name * meaning.richness,
            "encoder: description": closeness(expansion.text, expansion.description),
            "encoder: pool": pool,
            "encoder: pool by richness": pool * meaning.richness,
        }
        # This doubles the encoder's work, which is fine for the one mention that has candidates.
        if closed:
            words = [term for term in meaning.keywords if term not in meaning.name_terms]
            row["encoder: keywords"] = closeness(expansion.text, " ".join(words[:READ_KEYWORDS]))
        rows.append(row)
    compared = ("encoder: name", "encoder: description", "encoder: pool")
    best = {name: max(row[name] for row in rows) for name in compared}
    return [row | {f"{name}, behind": row[name] - best[name] for name in best} for row in rows]


def in_field(model: Encoder, field: Field, candidates: Sequence[Candidate]) -> list[Features]:
    """How close each candidate is to the meanings of the document's other abbreviations."""
    if not field.names:
        return [{"field": 0.0, "field, behind": 0.0}] * len(candidates)
    centre = unit(np.sum([model.vector(name[:LABEL_CHARACTERS]) for name in field.names], axis=0))
    names = (candidate.expansion.text[:LABEL_CHARACTERS] for candidate in candidates)
    found = [field.strength * float(centre @ model.vector(name)) for name in names]
    return [{"field": closeness, "field, behind": closeness - max(found)} for closeness in found]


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
