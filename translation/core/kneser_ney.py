"""Interpolated modified Kneser-Ney estimation (Chen and Goodman), as KenLM's `lmplz` does it.

Tokens are any strings without spaces: the words of sentences, or the letters of names.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log10

Gram = tuple[str, ...]

#: For n-grams seen once, twice and more often, when a text is too small to estimate them.
_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
_START, _END, _UNKNOWN = ("<s>",), ("</s>",), ("<unk>",)


def estimate(
    sentences: Iterable[Sequence[str]],
    order: int = 3,
    min_counts: Sequence[int] = (1,),
    digits: int = 4,
) -> Iterator[str]:
    """The lines of an ARPA file, without line ends, with logarithms rounded to `digits`.

    An n-gram is kept when it occurs `min_counts[n - 1]` times; the last value serves all higher
    orders. The probability of the others goes to their context's back-off weight.
    """
    least = [max(min_counts[: n + 1]) for n in range(order)]
    counts = _count(sentences, order)
    if not counts[0]:
        raise ValueError("The text has no words.")
    kept = [{g for g, c in level.items() if c >= n} for level, n in zip(counts, least, strict=True)]
    kept[0] = (kept[0] | {_END}) - {_START}
    _adjust(counts)

    levels: list[dict[Gram, float]] = []
    backoffs: dict[Gram, float] = {}
    lower: dict[Gram, float] = {(): 1 / (len(kept[0]) + 1)}
    for level, keep in zip(counts, kept, strict=True):
        lower, weights = _interpolate(level, keep, lower)
        levels.append(lower)
        backoffs.update(weights)
    levels[0] |= {_UNKNOWN: backoffs[()] / (len(kept[0]) + 1), _START: 1.0}
    return _arpa(levels, backoffs, digits)


def _count(sentences: Iterable[Sequence[str]], order: int) -> list[Counter[Gram]]:
    counts: list[Counter[Gram]] = [Counter() for _ in range(order)]
    for sentence in filter(None, sentences):
        padded = [*_START, *map(sys.intern, sentence), *_END]
        for n, level in enumerate(counts, 1):
            level.update(zip(*(padded[i:] for i in range(n)), strict=False))
    return counts


def _adjust(counts: list[Counter[Gram]]) -> None:
    """Below the top order, an n-gram counts once for each word that it follows."""
    for n in range(len(counts) - 1):
        adjusted = Counter(gram[1:] for gram in counts[n + 1])
        adjusted.update({g: c for g, c in counts[n].items() if g[:1] == _START})
        counts[n] = adjusted
    del counts[0][_START]


def _discounts(level: Counter[Gram]) -> tuple[float, ...]:
    seen = Counter(level.values())
    if not all(seen[k] for k in (1, 2, 3)):
        return _FALLBACK_DISCOUNTS
    y = seen[1] / (seen[1] + 2 * seen[2])
    discounts = tuple(k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3))
    return discounts if all(0 < d < k for k, d in enumerate(discounts, 1)) else _FALLBACK_DISCOUNTS


def _interpolate(
    level: Counter[Gram], keep: set[Gram], lower: dict[Gram, float]
) -> tuple[dict[Gram, float], dict[Gram, float]]:
    """The probabilities of one order's kept n-grams, and their contexts' back-off weights."""
    discounts = _discounts(level)
    own = {gram: level[gram] - discounts[min(level[gram], 3) - 1] for gram in keep}
    spent: dict[Gram, float] = defaultdict(float)
    for gram, mass in own.items():
        spent[gram[:-1]] += mass
    totals = dict.fromkeys(spent, 0)
    for gram, count in level.items():
        if (context := gram[:-1]) in totals:
            totals[context] += count
    weights = {context: 1 - spent[context] / total for context, total in totals.items()}
    probabilities = {
        gram: mass / totals[gram[:-1]] + weights[gram[:-1]] * lower[gram[1:]]
        for gram, mass in own.items()
    }
    return probabilities, weights


def _arpa(
    levels: list[dict[Gram, float]], backoffs: dict[Gram, float], digits: int
) -> Iterator[str]:
    yield "\\data\\"
    yield from (f"ngram {n}={len(level)}" for n, level in enumerate(levels, 1))
    for n, level in enumerate(levels, 1):
        yield from ("", f"\\{n}-grams:")
        for gram in sorted(level):
            line = f"{log10(level[gram]):.{digits}f}\t{' '.join(gram)}"
            yield f"{line}\t{log10(backoffs[gram]):.{digits}f}" if gram in backoffs else line
    yield from ("", "\\end\\")
