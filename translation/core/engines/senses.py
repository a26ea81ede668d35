"""What English words may become in Arabic, which shows when a translation leaves one out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from expansion.core.text.words import TOOL_WORDS
from translation.core import languages
from translation.core.engines.hints import ENGLISH_WORD, Hints, bases, read_table, write_table
from translation.core.languages.base import fold

SENSES_FILE = "senses.tsv.xz"

_ARABIC = languages.get("ar")
_WORD = re.compile("[ء-غف-ي]+")
_CAPITALS = re.compile("[A-Z]{2,}")
_PERSON = re.compile("^س?[يتن](?=...)")
_ENDING = re.compile("(?<=...)(?:ي|ت|و)$")


def stem(word: str) -> str:
    """The same for most forms of a noun, an adjective or a verb that has no prefix."""
    return _bare(_ARABIC.stem(fold(word), exact=False))


@lru_cache(maxsize=50_000)
def _stems(word: str) -> frozenset[str]:
    return frozenset(map(_bare, _ARABIC.stems(fold(word), exact=False)))


def _bare(word: str) -> str:
    return _ENDING.sub("", _PERSON.sub("", word.replace("ة", "ه")))


@dataclass(frozen=True)
class Senses:
    #: For each word in small letters, its Arabic stems with spaces between them.
    entries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> "Senses":
        return cls(read_table(folder / SENSES_FILE))

    def write(self, folder: Path) -> None:
        write_table(folder / SENSES_FILE, self.entries)

    def __or__(self, other: "Senses") -> "Senses":
        both = {
            word: " ".join(dict.fromkeys(f"{self.entries.get(word, '')} {stems}".split()))
            for word, stems in other.entries.items()
        }
        return Senses({**self.entries, **both})

    def wanted(self, english: str, hints: Hints) -> list[set[str]]:
        """For each word that carries meaning, what would stand for it: a stem, a copy, or a hint.
        The hint of an idiom stands for all of its words."""
        hinted = {word: hint for words, hint in hints.given(english) for word in words}
        wanted = []
        for word in ENGLISH_WORD.findall(english):
            lower = word.lower()
            if _CAPITALS.fullmatch(word):
                wanted.append({word, *self.entries.get(lower, "").split()})
            elif len(word) > 2 and lower not in TOOL_WORDS["en"]:
                known = " ".join(self.entries.get(form, "") for form in (lower, *bases(lower)))
                if known.strip():
                    wanted.append({*known.split(), *map(stem, _WORD.findall(hinted.get(word, "")))})
        return wanted


def left_out(wanted: Iterable[set[str]], arabic: str) -> int:
    """How many of the wanted words the Arabic has nothing for."""
    found = {*_CAPITALS.findall(arabic)}.union(*map(_stems, _WORD.findall(arabic)))
    return sum(found.isdisjoint(stems) for stems in wanted)
