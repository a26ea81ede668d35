"""A dictionary that helps the compact engine with the words that it has seldom seen.

So small a model cannot remember rare words, but it can learn to inflect a translation that it is
shown. Each rare word or phrase in its source is therefore followed by a likely Arabic for it.
"""

import lzma
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

HINTS_FILE = "hints.tsv.xz"
LONGEST_PHRASE = 4
#: A placeholder's hint is the pronoun for what it stands for, so that other words can agree.
PRONOUNS = {"m": "هو", "f": "هي", "mp": "هم"}
ENGLISH_WORD = re.compile(r"(?<![^\W_])[A-Za-zÀ-ÖØ-öø-ž]+(?![^\W_])")

#: Not a part of `Amazon.com`, `#hashtag` or `file_name`, which must stay in one piece.
_FREE_WORD = rf"(?<![_@#\\])(?<!\w\.){ENGLISH_WORD.pattern}(?!_|\.\w)"
#: A supplied term is passed over whole: it has its Arabic already.
_PHRASES = re.compile(rf"⟦[^⟦⟧]*⟧|(?P<words>{_FREE_WORD}(?:[ -]{_FREE_WORD})*)")
_ABBREVIATION = re.compile("[A-Z][A-Z ]+s?|[A-Z]")
_ENDINGS = [
    *[("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ed", "e"), ("ed", "")],
    *[("ing", "e"), ("ing", ""), ("ly", ""), ("ily", "y"), ("est", ""), ("iest", "y")],
]


def bases(word: str) -> Iterator[str]:
    """What a small-letter word might be without its ending. Most are no words."""
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) > 2:
            yield stem + replacement
            if ending in ("ed", "ing") and stem[-1] == stem[-2] and not replacement:
                yield stem[:-1]


def read_table(path: Path) -> dict[str, str]:
    lines = lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else []
    return dict(line.split("\t") for line in lines)


def write_table(path: Path, entries: Mapping[str, str]) -> None:
    lines = (f"{english}\t{arabic}\n" for english, arabic in sorted(entries.items()))
    path.write_bytes(lzma.compress("".join(lines).encode()))


@dataclass(frozen=True)
class Hints:
    #: Arabic for each word or phrase. A word that the model knows well has an empty entry.
    entries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> "Hints":
        """An engine without the file was trained without hints, and gets none."""
        return cls(read_table(folder / HINTS_FILE))

    def write(self, folder: Path) -> None:
        write_table(folder / HINTS_FILE, self.entries)

    def add(self, text: str, write: Callable[[str, str], str] = "{} {}".format) -> str:
        """`a light bulb` becomes `a light bulb مصباح`. `write` joins a last word to its hint."""

        def hinted(run: re.Match[str]) -> str:
            if not run["words"]:
                return run[0]
            # Words are at the even places, and a space or a hyphen between them.
            parts = re.split("([ -])", run[0])
            for place, hint in self._places(parts[::2]):
                last = 2 * place.stop - 2
                parts[last] = write(parts[last], hint)
            return "".join(parts)

        return _PHRASES.sub(hinted, text)

    def given(self, text: str) -> Iterator[tuple[list[str], str]]:
        """Each hint that `add` would write, after the words that it translates."""
        for run in filter(None, _PHRASES.findall(text)):
            words = re.split("[ -]", run)
            yield from ((words[place], hint) for place, hint in self._places(words))

    def _places(self, words: list[str]) -> Iterator[tuple[slice, str]]:
        start = 0
        while start < len(words):
            length, hint = self._longest(words[start : start + LONGEST_PHRASE])
            if hint:
                yield slice(start, start + length), hint
            start += length

    @cached_property
    def _openers(self) -> frozenset[str]:
        """The first words of the longer entries. Most words begin none, which saves lookups."""
        return frozenset(entry.partition(" ")[0].lower() for entry in self.entries if " " in entry)

    def _longest(self, words: list[str]) -> tuple[int, str]:
        for length in range(len(words) if words[0].lower() in self._openers else 1, 0, -1):
            if (hint := self._find(" ".join(words[:length]))) is not None:
                return length, hint
        return 1, ""

    def _find(self, phrase: str) -> str | None:
        forms = [phrase]
        # Capitals throughout make an abbreviation, which is not the word that it may spell.
        if not _ABBREVIATION.fullmatch(phrase):
            forms.append(phrase.lower())
            if phrase.islower():
                forms.extend(bases(phrase))
        return next((self.entries[form] for form in forms if form in self.entries), None)
