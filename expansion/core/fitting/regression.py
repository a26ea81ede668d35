"""Multinomial logistic regression over each mention's expansions and "none of these"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from expansion.core.rankers.default.candidates import Features

Array = NDArray[np.float64]
Places = NDArray[np.int64]

RIDGE = 20.0


@dataclass(frozen=True)
class Example:
    #: The features of each expansion and, last, of "none".
    rows: Sequence[Features]
    right: int
    weight: float = 1.0


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """The weights of the highest likelihood, by Newton's method."""
    names = list(dict.fromkeys(name for e in examples for row in e.rows for name in row))
    zeros = dict.fromkeys(names, 0.0)
    matrix = np.array([[*{**zeros, **row}.values()] for e in examples for row in e.rows], float)
    sizes = np.array([len(example.rows) for example in examples])
    rights = np.array([example.right for example in examples])
    weights = _solve(matrix, sizes, rights, np.array([example.weight for example in examples]))
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def _solve(matrix: Array, sizes: Places, rights: Places, shares: Array) -> Array:
    """`matrix` holds the rows of all examples, of which each has `sizes` and weighs `shares`."""
    starts = np.cumsum(sizes) - sizes
    right = starts + rights
    # Scale each feature's penalty by its spread, so that its unit does not matter.
    penalty = RIDGE * (matrix.var(axis=0) + 1e-3)

    def probabilities(weights: Array) -> Array:
        logits = matrix @ weights
        odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts), sizes))

    def loss(weights: Array) -> float:
        likelihood = shares @ np.log(probabilities(weights)[right] + 1e-300)
        return float(penalty @ weights**2 / 2 - likelihood)

    weights = np.zeros(matrix.shape[1])
    for _ in range(30):
        weighted = matrix * probabilities(weights)[:, None]
        expected = np.add.reduceat(weighted, starts)
        gradient = shares @ (expected - matrix[right]) + penalty * weights
        hessian = (
            (weighted.T * np.repeat(shares, sizes)) @ matrix
            - (expected.T * shares) @ expected
            + np.diag(penalty)
        )
        step = np.linalg.solve(hessian, gradient)
        before = loss(weights)
        while loss(weights - step) > before and np.abs(step).max() > 1e-6:
            step /= 2
        weights -= step
        if np.abs(step).max() < 1e-3:
            break
    return weights
