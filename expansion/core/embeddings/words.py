"""A bundled vector for each common term. A bag of words is the weighted sum of its terms'."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from expansion.core.index.vocabulary import DATA, probabilities

Vectors = NDArray[np.float32]

PATH = DATA / "vectors.npz"
#: Terms much commoner than this say little (smooth inverse frequency, Arora et al. 2017).
COMMON = 1e-3


def unit(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


@dataclass(frozen=True)
class WordVectors:
    rows: Mapping[str, int]
    table: NDArray[np.int8]
    #: For each row: the factor that makes it a unit vector, and its term's weight.
    scales: Vectors
    salience: Vectors
    #: Takes a vector of the encoder's into the table's space.
    projection: Vectors

    def known(self, weights: Mapping[str, float]) -> tuple[list[int], Vectors]:
        """The rows of the terms that have one, and their weights times their salience."""
        terms = [term for term in weights if term in self.rows]
        rows = [self.rows[term] for term in terms]
        return rows, np.array([weights[t] for t in terms], dtype=np.float32) * self.salience[rows]

    def vectors(self, rows: list[int]) -> Vectors:
        return np.asarray(self.table[rows] * self.scales[rows, None], dtype=np.float32)

    def bag(self, weights: Mapping[str, float]) -> Vectors:
        rows, factors = self.known(weights)
        return unit((factors * self.scales[rows]) @ self.table[rows].astype(np.float32))

    def set(self, terms: Iterable[str]) -> Vectors:
        return self.bag(dict.fromkeys(terms, 1.0))


@cache
def word_vectors() -> WordVectors:
    with np.load(PATH) as file:
        table, projection = file["table"], file["projection"].astype(np.float32)
    listed = dict(islice(probabilities().items(), len(table)))
    squares = np.einsum("ij,ij->i", table, table, dtype=np.float32)
    return WordVectors(
        {term: row for row, term in enumerate(listed)},
        table,
        1 / np.sqrt(np.maximum(squares, 1)),
        COMMON / (COMMON + np.array(list(listed.values()), dtype=np.float32)),
        projection,
    )
