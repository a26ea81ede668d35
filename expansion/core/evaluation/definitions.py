"""Precision, recall and F1 of the definition finder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from expansion.core.evaluation.cases import read_rows
from expansion.core.text.definitions import find_definitions

Pair = tuple[str, str]


@dataclass(frozen=True)
class DefinitionScores:
    """Counts of each text's distinct pairs. The scores are percentages."""

    right: int
    found: int
    expected: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.expected, 1)


def written_pairs(text: str) -> list[Pair]:
    """Each definition's short and long form, as the text writes them."""
    return [(text[d.short.start : d.short.end], d.expansion) for d in find_definitions(text)]


def score_definitions(
    path: Path, finder: Callable[[str], Iterable[Pair]] = written_pairs
) -> DefinitionScores:
    """Score JSON Lines of `{"text", "pairs": [[short, long]]}`. Only letter case is forgiven."""
    right = found = expected = texts = 0
    for place, row in read_rows(path, {"text": str, "pairs": list}):
        if not all(map(_is_pair, row["pairs"])):
            raise ValueError(f'{place}: "pairs" must hold [short form, long form] pairs.')
        gold, answers = _folded(row["pairs"]), _folded(finder(row["text"]))
        right += len(gold & answers)
        found += len(answers)
        expected += len(gold)
        texts += 1
    if not texts:
        raise ValueError(f"{path} holds no texts.")
    return DefinitionScores(right, found, expected)


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and [type(item) for item in value] == [str, str]


def _folded(pairs: Iterable[Pair]) -> set[Pair]:
    return {(short.lower(), long.lower()) for short, long in pairs}
