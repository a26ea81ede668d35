"""How English writes each word: in lower case, as a name, or in capitals."""

import lzma
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

PATH = Path(__file__).parents[2] / "data" / "words" / "cases.tsv.xz"

# A capital at the start of a sentence says nothing, so only words that follow a word count.
_INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]{2,20}\b")


@dataclass(frozen=True)
class Usage:
    """How often a word was written as `aids`, `Aids` and `AIDS`."""

    lower: int = 0
    title: int = 0
    upper: int = 0

    @property
    def total(self) -> int:
        return self.lower + self.title + self.upper

    @property
    def upper_share(self) -> float:
        return self.upper / self.total if self.total else 0.0

    @property
    def is_word(self) -> bool:
        """Whether it is an ordinary word or a name, perhaps besides being an abbreviation."""
        return self.lower + self.title >= 5 and self.upper_share < 0.9

    @property
    def is_common_word(self) -> bool:
        return self.is_word and self.lower * 20 >= self.title


@lru_cache(maxsize=50_000)
def usage(word: str) -> Usage:
    counts = _table().get(word.lower())
    return Usage(*map(int, counts.split())) if counts else Usage()


@cache
def _table() -> dict[str, str]:
    lines = lzma.decompress(PATH.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


def write_lexicon(texts: Iterable[str], path: Path) -> int:
    """Count the words of a corpus by case, and say how many were common enough to keep."""
    written: Counter[str] = Counter()
    for text in texts:
        written.update(_INNER_WORD.findall(text))
    rows = []
    for word in sorted({word.lower() for word in written}):
        counts = written[word], written[word.title()], written[word.upper()]
        # Short words are the ones that collide with abbreviations, so rarer ones are kept.
        if sum(counts) >= (5 if len(word) <= 6 else 20):
            rows.append("\t".join((word, *map(str, counts))) + "\n")
    path.write_bytes(lzma.compress("".join(rows).encode()))
    return len(rows)
