"""Definitions left implicit: a name in one place and its initials in another."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator

import numpy as np

from expansion.core.analysis import Definition, Span
from expansion.core.definitions.short_forms import ShortForm, define
from expansion.core.lexicon import usage
from expansion.core.words import TOOL_WORDS

#: How far from a short form's first use its name may stand, in characters. Two letters match by
#: chance more often.
REACH = 6000
REACH_OF_TWO_LETTERS = 3000
_MOST_TRIES = 12

_LINK = r"(?:of|for|and|on|the|in|to|de|&)"
_NAME_WORD = re.compile(r"[A-Z][^\W\dA-Z_]++(?:['’]s)?+\b")
_NAME = re.compile(
    rf"{_NAME_WORD.pattern}(?:(?:[ –-]|,? (?:{_LINK} ){{1,2}}){_NAME_WORD.pattern})+"
)
_NAME_GOES_ON = re.compile(r"[ -][A-Z][a-z]")
_NAME_BEGUN = re.compile(r"\b([A-Z][a-z]+)[ -]$")
_AFTER_NUMBER = re.compile(r"\d ?$")


class _Initials:
    """The initials of a text's capitalised words as one string, to look short forms up in."""

    def __init__(self, text: str) -> None:
        codes = np.frombuffer(f" {text} ".encode("ascii", "replace"), np.uint8)
        capital, small = (codes - ord("A")) < 26, (codes - ord("a")) < 26
        positions = np.flatnonzero(capital[1:-1] & small[2:] & ~(capital | small)[:-2])
        self._letters = codes[positions + 1].tobytes().decode()
        self._positions: list[int] = positions.tolist()

    def near(self, letters: str, position: int, reach: int) -> list[tuple[int, int]]:
        """Where the first and the last of those initials stand in the text, nearest first."""
        index = bisect_left(self._positions, position - reach)
        end = bisect_left(self._positions, position + reach)
        places: list[tuple[int, int]] = []
        while len(places) < _MOST_TRIES and (index := self._letters.find(letters, index, end)) >= 0:
            places.append((self._positions[index], self._positions[index + len(letters) - 1]))
            index += 1
        return sorted(places, key=lambda place: abs(place[0] - position))


def implied_definitions(
    text: str, first_uses: Collection[tuple[ShortForm, Span]]
) -> Iterator[Definition]:
    """Links each short form to the nearest name whose initials it spells."""
    wanted = [(short, span) for short, span in first_uses if _may_be_initials(text, short, span)]
    if wanted:
        initials = _Initials(text)
        for short, span in wanted:
            if name := _name(text, short, span, initials):
                yield define(text, short, span, name, name)


def _may_be_initials(text: str, short: ShortForm, span: Span) -> bool:
    letters = short.characters
    if not (letters.isascii() and letters.isalpha() and letters[0].isupper()):
        return False
    if not set(letters) - set("IVX") or _AFTER_NUMBER.search(
        text, max(0, span.start - 2), span.start
    ):
        return False
    counts = usage(letters)
    return not counts.is_common_word or counts.upper_share > 0.002


def _name(text: str, short: ShortForm, span: Span, initials: _Initials) -> Span | None:
    capitals = "".join(filter(str.isupper, short.characters))
    small = set(filter(str.islower, short.characters))
    reach = REACH if len(capitals) > 2 else REACH_OF_TWO_LETTERS
    for start, last in initials.near(capitals, span.start, reach):
        word = _NAME_WORD.match(text, last)
        if not word or not _NAME.fullmatch(text, start, word.end()):
            continue
        name = text[start : word.end()].removesuffix("'s").removesuffix("’s")
        words = re.split("[ –-]", name)
        if words[0].lower() in TOOL_WORDS["en"] or _NAME_GOES_ON.match(text, word.end()):
            continue
        spelled = small <= {word[0] for word in words}
        if spelled and (len(capitals) > 2 or _is_title(text, start, words, small)):
            return Span(start, start + len(name))
    return None


def _is_title(text: str, start: int, words: list[str], small: set[str]) -> bool:
    """Two words that are neither a person's name nor the end of a longer one."""
    begun = _NAME_BEGUN.search(text, max(0, start - 20), start)
    if begun and begun[1].lower() not in TOOL_WORDS["en"]:
        return False
    return len(words) == 2 + len(small) and all(usage(word).lower >= 100 for word in words)
