"""Which words translate each other in sentence pairs: IBM Model 1, trained in both directions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Words = Sequence[str]
Numbers = NDArray[np.int32]

_ROUNDS = 5
#: How fast a link grows less likely with its distance from the diagonal (Dyer et al. 2013).
_TENSION = 3.0
#: A word's chance of translating nothing, beside the chances of its links.
_NOTHING = 1e-4
#: Added to each word's count, so that a rare word does not claim all of its sentence (Moore 2004).
_SMOOTHING = 3.0
_LEAST = 0.02
_LIKELY = 0.12


@dataclass(frozen=True)
class _Links:
    """Every possible link: its pair, its place on each side, and its chance."""

    pairs: Numbers
    places: tuple[Numbers, Numbers]
    chances: NDArray[np.float32]
    #: How often each two words are linked, each pair counted by its weight.
    counts: dict[tuple[str, str], float]


def count_links(
    pairs: Sequence[tuple[Words, Words]], weights: Sequence[float]
) -> dict[tuple[str, str], float]:
    """How often each two words are linked in both directions, each pair counted by its weight."""
    return _learn(pairs, weights).counts if pairs else {}


def align(
    pairs: Sequence[tuple[Words, Words]], weights: Sequence[float]
) -> list[list[tuple[int, int]]]:
    """For each pair, the places of the words that translate each other."""
    links = _learn(pairs, weights)
    likely = np.flatnonzero(links.chances > _LIKELY)
    aligned: list[list[tuple[int, int]]] = [[] for _ in pairs]
    columns = (column[likely].tolist() for column in (links.pairs, *links.places))
    for pair, left, right in zip(*columns, strict=True):
        aligned[pair].append((left, right))
    return aligned


def _learn(pairs: Sequence[tuple[Words, Words]], weights: Sequence[float]) -> _Links:
    lengths = np.array([[len(side) for side in pair] for pair in pairs], np.int32).T
    sizes = lengths[0] * lengths[1]
    # Every word of a sentence is a possible link to every word of its translation.
    pair_of = np.repeat(np.arange(len(pairs), dtype=np.int32), sizes)
    within = np.arange(len(pair_of), dtype=np.int32) - _starts(sizes)[pair_of]
    places = np.divmod(within, lengths[1][pair_of])
    tokens = [_starts(lengths[side])[pair_of] + places[side] for side in (0, 1)]
    along = [(places[side] + np.float32(0.5)) / lengths[side][pair_of] for side in (0, 1)]
    nearness = np.exp(-_TENSION * abs(along[0] - along[1]), dtype=np.float32)
    weight = np.array(weights, np.float32)[pair_of]

    (left, left_ids), (right, right_ids) = (_numbered([p[s] for p in pairs]) for s in (0, 1))
    kinds, kind_of = np.unique(
        left_ids[tokens[0]].astype(np.int64) * len(right) + right_ids[tokens[1]],
        return_inverse=True,
    )
    words = np.divmod(kinds, len(right))
    counts = np.bincount(kind_of, weight * nearness)
    for _ in range(_ROUNDS):
        agreed = np.ones_like(weight)
        for given, token in zip(words, reversed(tokens), strict=True):
            table = counts / (np.bincount(given, counts) + _SMOOTHING)[given]
            chance = table.astype(np.float32)[kind_of] * nearness
            agreed *= chance / (np.bincount(token, chance) + _NOTHING).astype(np.float32)[token]
        counts = np.bincount(kind_of, weight * agreed)
    kept = np.flatnonzero(counts > _LEAST)
    found = zip(
        words[0][kept].tolist(), words[1][kept].tolist(), counts[kept].tolist(), strict=True
    )
    return _Links(pair_of, places, agreed, {(left[i], right[j]): count for i, j, count in found})


def _starts(lengths: Numbers) -> Numbers:
    return np.cumsum(lengths, dtype=np.int32) - lengths


def _numbered(sentences: Sequence[Words]) -> tuple[list[str], Numbers]:
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(word, len(numbers)) for words in sentences for word in words]
    return list(numbers), np.array(ids, np.int32)
