"""Definitions left implicit: a name in one place and its initials in another."""

import re
from collections.abc import Iterator, Mapping

from expansion.core.analysis import Definition, Span
from expansion.core.definitions.brackets import define
from expansion.core.definitions.short_forms import ShortForm

NEAR = 400
FAR = 5000

_LINK = r"(?:of|for|and|on|the|in|to|de|&)"
_NAME_WORD = r"[A-Z][a-zà-ÿ]++(?:['’]s)?+"
_NAME = re.compile(rf"{_NAME_WORD}(?:(?:[ –-]|,? (?:{_LINK} ){{1,2}}){_NAME_WORD}){{1,11}}+")
_NOT_INITIAL = re.compile(r"[^A-Z]+")
_CAPITAL = re.compile(r"[A-Z]")
_OPENER = re.compile(
    r"(?:The|An|In|On|At|For|By|As|From|With|When|While|After|Since|This|But|And|If) (?:the )?"
)
_AFTER_NUMBER = re.compile(r"\d ?$")


def implied_definitions(
    text: str, undefined: Mapping[str, tuple[ShortForm, Span]]
) -> Iterator[Definition]:
    """Links each short form, given with its first use, to the nearest name that it spells."""
    wanted = {
        letters: use
        for use in undefined.values()
        if (letters := use[0].characters).isalpha()
        and letters.isupper()
        and not _AFTER_NUMBER.search(text, max(0, use[1].start - 2), use[1].start)
    }
    if not wanted:
        return
    nearest: dict[str, tuple[int, Span]] = {}
    for initials, long in _names(text):
        if initials in wanted:
            distance = abs(wanted[initials][1].start - long.start)
            limit = NEAR if len(initials) == 2 else FAR
            if distance < (nearest[initials][0] if initials in nearest else limit):
                nearest[initials] = distance, long
    for initials, (_, long) in nearest.items():
        yield define(text, *wanted[initials], long, long)


def _names(text: str) -> Iterator[tuple[str, Span]]:
    for match in _NAME.finditer(text):
        start, end = match.span()
        if opener := _OPENER.match(text, start, end):
            start = opener.end()
        yield _NOT_INITIAL.sub("", text[start:end]), Span(start, end)
