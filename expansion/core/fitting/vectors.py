"""Counts the terms of a corpus and gives the commonest a vector each."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from more_itertools import chunked

from expansion.core.embeddings import words
from expansion.core.embeddings.encoder import Encoder
from expansion.core.embeddings.words import Vectors, unit
from expansion.core.index import vocabulary
from expansion.core.text.words import content_words

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
#: Only the opening of each document is read, so that long ones do not dominate.
OPENING = 3000
COUNTED_TERMS = 60_000
TERMS_WITH_VECTORS = 40_000
DIMENSIONS = 256
PASSAGE = 24
#: Between 0 (none) and 0.5 (full): how far the strong directions are evened out.
WHITENING = 0.35
#: A unit vector times this is rounded, which leaves about 2.5 bits for each dimension.
STEPS = 20


def download() -> Encoder:
    """MiniLM as it was published, whose idea of single words the tuning has not bent."""
    from huggingface_hub import hf_hub_download

    network, tokenizer = (Path(hf_hub_download(MODEL, name)) for name in _FILES)
    return Encoder(network, tokenizer)


def build(texts: Iterable[str], model: Encoder, folder: Path) -> None:
    """A term's vector is MiniLM's for the word alone, plus the mean of the passages it is in."""
    documents = [content_words(text[:OPENING]) for text in texts]
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, count in Counter(word for document in documents for word in document).most_common():
        counts[vocabulary.singular(word)] += count
        spellings.setdefault(vocabulary.singular(word), word)
    if not counts:
        raise ValueError("The corpus holds no words.")
    counted = dict(counts.most_common(COUNTED_TERMS))
    rows = {term: row for row, term in enumerate(list(counted)[:TERMS_WITH_VECTORS])}
    shares = np.array([counted[term] for term in rows]) / sum(counted.values())

    alone = _alone([spellings[term] for term in rows], model)
    alone = unit(alone - np.average(alone, axis=0, weights=shares))
    numbered = (
        [rows[term] for term in map(vocabulary.singular, document) if term in rows]
        for document in documents
    )
    weighted = (alone * (3e-4 / (3e-4 + shares))[:, None]).astype(np.float32)
    vectors = unit(alone + _company(numbered, weighted))
    vectors -= vectors.mean(axis=0)
    strengths, directions = np.linalg.eigh(vectors.T @ vectors)
    projection = (directions / np.maximum(strengths, 1e-9) ** WHITENING)[:, ::-1][:, :DIMENSIONS]
    np.savez_compressed(
        folder / words.PATH.name,
        table=np.round(unit(vectors @ projection) * STEPS).astype(np.int8),
        projection=projection.astype(np.float16),
    )
    with lzma.open(folder / vocabulary.FREQUENCIES.name, "wt", encoding="utf-8") as file:
        file.writelines(f"{term}\t{count}\n" for term, count in counted.items())


def _alone(spellings: Sequence[str], model: Encoder) -> Vectors:
    by_length = defaultdict(list)
    for row, pieces in enumerate(map(model.pieces, spellings)):
        by_length[len(pieces)].append((row, pieces))
    found: dict[int, Vectors] = {}
    for group in by_length.values():
        for batch in chunked(group, 48):
            rows, texts = zip(*batch, strict=True)
            found.update(zip(rows, model.batch(texts), strict=True))
    return np.array([found[row] for row in range(len(spellings))])


def _company(documents: Iterable[list[int]], weighted: Vectors) -> Vectors:
    """How the passages that hold each term differ from the average passage."""
    sums = np.zeros_like(weighted)
    times = np.zeros(len(weighted))
    total, passages = np.zeros(weighted.shape[1]), 0
    for document in documents:
        for start in range(0, len(document) - PASSAGE // 3, PASSAGE):
            rows = np.unique(document[start : start + PASSAGE])
            passage = unit(weighted[rows].sum(axis=0))
            sums[rows] += passage
            times[rows] += 1
            total += passage
            passages += 1
    return unit(sums - times[:, None] * total / max(passages, 1))
