"""Find the passages of a document that use an expansion, defined there or not."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ahocorasick_rs import BytesAhoCorasick

from expansion.core.glossary import key
from expansion.core.mining.number import plural

#: Characters kept on each side of a use.
REACH = 200
#: The most passages taken from one document for the expansion, and again for its abbreviation.
PASSAGES = 4


def _fold_table() -> bytes:
    letters = (unicodedata.normalize("NFD", chr(code).lower())[0] for code in range(256))
    return "".join(letter if letter.isalnum() else " " for letter in letters).encode("latin-1")


_FOLD = _fold_table()


def fold(text: str) -> bytes:
    """Lower case without accents or punctuation, a byte for a character, between two spaces."""
    return b" %b " % text.encode("latin-1", "replace").translate(_FOLD)


@dataclass(frozen=True)
class Pair:
    """An abbreviation with the wordings of one of its expansions."""

    id: int
    abbreviation: str
    wordings: tuple[str, ...]


@dataclass(frozen=True)
class Use:
    """What one document shows of one pair."""

    pair: int
    #: The passages, one a line.
    context: str
    defined: bool
    with_abbreviation: bool
    after_the: bool
    lower_case: bool


@dataclass
class UseFinder:
    pairs: Sequence[Pair]

    @cached_property
    def _automaton(self) -> tuple[BytesAhoCorasick, list[list[Pair]]]:
        owners: dict[bytes, list[Pair]] = defaultdict(list)
        for pair in self.pairs:
            for phrase in {phrase for wording in pair.wordings for phrase in _phrases(wording)}:
                owners[phrase].append(pair)
        return BytesAhoCorasick(list(owners)), list(owners.values())

    def find(
        self, text: str, defined: Mapping[str, Collection[str]], after: int = 0
    ) -> Iterator[Use]:
        """The uses of pairs numbered above `after`, given the wordings that the text defines."""
        automaton, owners = self._automaton
        places: dict[int, tuple[Pair, list[tuple[int, int]]]] = {}
        matches = automaton.find_matches_as_indexes(fold(text), overlapping=True)
        for number, start, end in _outermost(matches):
            for pair in owners[number]:
                if pair.id > after:
                    # The match holds a space at each end, and the folded text one in front.
                    places.setdefault(pair.id, (pair, []))[1].append((start, end - 2))
        for pair, spans in places.values():
            short = pair.abbreviation
            is_defined = any(w in pair.wordings for w in defined.get(key(short), ()))
            start = spans[0][0]
            mentions = list(islice(_mentions(short, text), PASSAGES + 1 if is_defined else 1))
            # Only a definition makes it certain that the abbreviation has this meaning here.
            shown = spans[:PASSAGES] + (mentions if is_defined else [])
            yield Use(
                pair.id,
                "\n".join(_passages(text, shown)),
                is_defined,
                with_abbreviation=is_defined or bool(mentions),
                after_the=text[max(start - 4, 0) : start].lower() == "the ",
                lower_case=text[start].islower(),
            )


def _mentions(short: str, text: str) -> Iterator[tuple[int, int]]:
    # Compiling a regular expression for each abbreviation would take longer than the search.
    end = 0
    while (start := text.find(short, end)) >= 0:
        end = start + len(short)
        following = text[end : end + 2].removeprefix("s")[:1]
        if not text[start - 1 : start].isalnum() and not following.isalnum():
            yield start, end


def _phrases(wording: str) -> Iterator[bytes]:
    bare = wording.removeprefix("the ").removeprefix("The ")
    for form in (bare, plural(bare)):
        if len(phrase := fold(form).strip()) > 3:
            yield b" %b " % phrase


def _outermost(matches: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
    """Skip a match inside a longer one: "Football League" in "National Football League"."""
    reached = 0
    for number, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
        if end > reached:
            reached = end
            yield number, start, end


def _passages(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
    """The words around each span, within its paragraph. No word is given twice."""
    reached = 0
    for start, end in sorted(spans):
        if start < reached:
            continue
        left = max(start - REACH, reached)
        if (line := text.rfind("\n", left, start)) >= 0:
            left = line
        elif left:
            left = space if (space := text.find(" ", left, start)) >= 0 else start
        reached = end + REACH
        if (line := text.find("\n", end, reached)) >= 0:
            reached = line
        elif reached < len(text):
            reached = max(text.rfind(" ", end, reached), end)
        yield text[left:reached].replace("\n", " ").strip()
