"""Checks on an engine's output as a whole. Those on its mentions are in `mentions`."""

import re
import unicodedata
from collections import Counter

from translation.core.checks.catalogue import CUT_SHORT, EMPTY, REPEATING, Problem
from translation.core.checks.failure import no_translation
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.literals import LITERAL

#: In characters. Even Arabic, which is terse, usually comes to more than three quarters.
_SHORTEST_RATIO = 0.5
_STUTTER = re.compile(r"([^\W\d]{2,20}?)\1{2,}")


def check_output(source: str, output: str, language: Language) -> list[Problem]:
    """What is wrong with the engine's answer to this source, before any term is put in."""
    source, output = LITERAL.sub("", source), LITERAL.sub("", output)
    if not any(map(str.isalpha, source)):
        return []
    if not words(output):
        return [EMPTY()]
    if failure := no_translation(source, output, latin=language.latin):
        return [failure]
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


def _length(text: str) -> int:
    """A Chinese, Japanese or Korean character does the work of about three letters."""
    return len(text) + 2 * sum(
        unicodedata.east_asian_width(c) == "W" for c in text if c >= "\u1100"
    )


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
