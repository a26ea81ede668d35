"""Checks on an engine's output as a whole. Those on its mentions are in `mentions`."""

import re
import unicodedata
from collections import Counter

from translation.core.checks.catalogue import CUT_SHORT, EMPTY, LOST_NUMBER, REPEATING, UNTRANSLATED
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.literals import LITERAL
from translation.core.results import Problem

#: In characters. Even Arabic, which is terse, usually comes to more than three quarters.
_SHORTEST_RATIO = 0.5
_NUMBER = re.compile(r"\d+(?:[.,٫٬:]\d+|\s\d{3}(?!\d))*")
_DECADE = re.compile(r"\b\d+0['’]?s\b|\b(?:1?\d|2[01])(?:st|nd|rd|th)\b")
_STUTTER = re.compile(r"([^\W\d]{2,20}?)\1{2,}")
#: Like decades, small numbers and hours on another clock are rightly written in other ways.
_MAY_BE_A_WORD = re.compile(r"1?\d|[1-9]0|100|10{3}|\d\d?:\d\d")


def check_output(source: str, output: str, language: Language) -> list[Problem]:
    """What is wrong with the engine's answer to this source, before any term is put in."""
    source, output = LITERAL.sub("", source), LITERAL.sub("", output)
    if not any(map(str.isalpha, source)):
        return []
    if not words(output):
        return [EMPTY()]
    if _untranslated(source, output, language):
        return [UNTRANSLATED()]
    problems = []
    if len(source) >= 30 and _length(output) < _SHORTEST_RATIO * len(source):
        problems.append(CUT_SHORT())
    if _repeats(output) > max(_repeats(source), 2) or _stutters(output) > _stutters(source):
        problems.append(REPEATING())
    return problems


def check_phrase(source: str, output: str, language: Language) -> list[Problem]:
    """The same for a bare expansion, where engines repeat themselves most and less is needed."""
    problems = check_output(source, output, language)
    twice = _repeats(output) > _repeats(source) or len(output) > 3 * len(source) + 20
    return problems or ([REPEATING()] if twice else [])


def lost_numbers(english: str, text: str, *, strict: bool = False) -> list[Problem]:
    """Numbers are compared by their digits, since languages group them differently.

    With `strict`, only a number up to ten may have become a word.
    """
    found = {_digits(n) for n in _NUMBER.findall(text) + re.findall(r"\d+", text)}
    # A span of years may be written out: 1968/69, 1968-1969.
    found |= {digits[2:] for digits in found if re.fullmatch(r"(?:19|20)\d\d", digits)}
    lost = [
        number
        for number in dict.fromkeys(_NUMBER.findall(_DECADE.sub("", english)))
        if not re.fullmatch(r"\d|10" if strict else _MAY_BE_A_WORD, number)
        and _digits(number) not in found
        and (strict or not all(_digits(part) in found for part in re.findall(r"\d+", number)))
    ]
    return [*map(LOST_NUMBER, lost)]


def _digits(number: str) -> str:
    return fold(re.sub(r"\D", "", number))


def _length(text: str) -> int:
    """A Chinese, Japanese or Korean character does the work of about three letters."""
    return sum(3 if unicodedata.east_asian_width(c) == "W" else 1 for c in text)


def _untranslated(source: str, output: str, language: Language) -> bool:
    # Names, abbreviations and addresses rightly stay as they are, so only plain words count.
    prose = re.sub(r"\S*[/@_]\S*|\S+\.\w\S*", " ", source)
    plain = [word for word, _ in words(prose) if word.islower() and len(word) > 1]
    kept = {fold(word) for word, _ in words(output)}
    if not language.latin and not any(word.isalpha() and not word.isascii() for word in kept):
        return any(word[1:].islower() for word, _ in words(prose))
    enough = 3 if language.latin else 2
    return len(plain) >= enough and sum(fold(w) in kept for w in plain) > 0.7 * len(plain)


def _repeats(text: str) -> int:
    """The most times that a run of words follows itself, or that five words recur."""
    found = [fold(word) for word, _ in words(text)]
    most = max(Counter(zip(*(found[i:] for i in range(5)), strict=False)).values(), default=1)
    for size in (1, 2, 3):
        run = 0
        for word, earlier in zip(found[size:], found, strict=False):
            run = run + 1 if word == earlier and not word.isdecimal() else 0
            most = max(most, 1 + run // size)
    return most


def _stutters(text: str) -> bool:
    return any(len(match[0]) > 8 for match in _STUTTER.finditer(text))
