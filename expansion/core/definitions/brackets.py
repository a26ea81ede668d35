"""Definitions with one form in brackets: `World Food Programme (WFP)`, `WFP (World Food ...)`."""

import re
from collections.abc import Iterator

from expansion.core.analysis import Definition, Span
from expansion.core.definitions.long_forms import (
    QUOTES,
    long_form_before,
    long_form_filling,
    translated_name,
)
from expansion.core.definitions.short_forms import LONGEST, ShortForm, define, short_form
from expansion.core.lexicon import usage

FIRST_OF_SEVERAL = 0.6
LATER_PART = 0.6

# Looking ahead leaves inner brackets to be found too. Each pattern starts with a literal, which
# the regex engine finds several times faster than a character class.
_BRACKETS = (
    re.compile(r"\((?=((?:[^()]{1,250}+|\([^()]{0,80}+\)){1,7}+)\))"),
    re.compile(r"\[(?=((?:[^\[\]]{1,250}+|\[[^\[\]]{0,80}+\]){1,7}+)\])"),
)
_SEPARATOR = re.compile(r"[,;:]\s|;|(?<=[A-Z]):|\s(?:or|[–—]|-(?! [A-Z]\w* ?\)))\s")
_CUE = re.compile(
    r"""(?:(?:also|or|the|an?|as|to|by|its|is|often|commonly|usually|sometimes|better|simply|now
    |here(?:in)?(?:after)?|henceforth|known|called|termed|named|referred|abbreviated|abbreviation
    |abbr\.|acronym|initials|shortened|a\.k\.a\.|aka|collectively|together|officially),?\s+)+""",
    re.VERBOSE,
)
_SUFFIX = re.compile(r"\s+(?:for|in) short$")
_LAST_TOKEN = re.compile(r"[^\s(\[\"“‘/]+(?=[\"”’']?\s{0,2}$)")
_SMALL_WORD = re.compile(r"\b[a-z]{4,} $")
_HAS_LETTER = re.compile(r"[^\W\d_]")
_LONG_CUE = re.compile(
    r"[a-z ]{0,30}\b(?:(?:short|stands|standing|acronym|abbreviation) (?:for|of)|known as) "
)


def bracketed_definitions(text: str) -> Iterator[Definition]:
    for pattern in _BRACKETS:
        for match in pattern.finditer(text):
            start, end = match.span(1)
            if _HAS_LETTER.search(text, start, end):
                parts = _parts(text, start, end)
                yield from _short_inside(text, parts, Span(start - 1, end + 1)) or _long_inside(
                    text, parts, Span(start - 1, end + 1)
                )


def _parts(text: str, start: int, end: int) -> list[tuple[int, int]]:
    parts = []
    for separator in _SEPARATOR.finditer(text, start, end):
        parts.append((start, separator.start()))
        start = separator.end()
    return [*parts, (start, end)][:6]


def _short_inside(text: str, parts: list[tuple[int, int]], bracket: Span) -> list[Definition]:
    found: list[Definition] = []
    for number, (start, end) in enumerate(parts):
        candidate = _short_form_filling(text, start, end)
        if candidate is None:
            continue
        short, span = candidate
        if not short.evident and (number or text[bracket.start - 1 : bracket.start] != " "):
            continue
        if len(short.letters) == 1 and not _SMALL_WORD.search(
            text, max(0, bracket.start - 30), bracket.start
        ):
            continue
        if found:
            if (
                text[start - 3 : start] == "or "
                and short.letters[0] == found[0].abbreviation[0].lower()
            ):
                found.append(define(text, short, span, found[0].long, found[0].whole))
            continue
        budget = short.budget * (LATER_PART if number else 1.0)
        budget *= FIRST_OF_SEVERAL if len(parts) > 1 and not number else 1.0
        if number and not found:
            # Both forms may be in the bracket: "(blood-brain barrier, BBB)".
            long = long_form_before(text, parts[number - 1][1], short, budget)
            if long and " " in text[long.start : long.end]:
                found.append(define(text, short, span, long, Span(long.start, span.end)))
                continue
        long = long_form_before(text, bracket.start, short, budget)
        if long := long or (None if number else translated_name(text, bracket.start, short)):
            found.append(define(text, short, span, long, Span(long.start, bracket.end)))
    return found


def _long_inside(text: str, parts: list[tuple[int, int]], bracket: Span) -> list[Definition]:
    floor = max(0, bracket.start - LONGEST - 3)
    floor = max(floor, text.rfind(" ", floor, max(0, bracket.start - 2)) + 1)
    before = text[floor : bracket.start]
    if before.islower() and (len(before) > 5 or usage(before.strip()).is_word):
        return []
    token = _LAST_TOKEN.search(text, floor, bracket.start)
    short = short_form(token[0]) if token else None
    if not token or not short or not (short.evident or 1 < len(short.letters) < 5):
        return []
    span = Span(*token.span())
    everything = parts[0][0], bracket.end - 1
    # "RGB (red, green, blue)" has a word for each letter; "NATO (..., founded in 1949)" has more.
    listed = len(text[slice(*parts[0])].split()) * 2 < len(short.letters) + 1
    stretches = [everything, *parts[:2]] if listed else [parts[0], everything, *parts[1:2]]
    for start, end in dict.fromkeys(stretches):
        cue = _LONG_CUE.match(text, start, end)
        if long := long_form_filling(text, cue.end() if cue else start, end, short):
            written = text[long.start : long.end]
            if written.isalnum() and not (short.evident and written[1:].islower()):
                return []
            return [define(text, short, span, long, Span(span.start, bracket.end))]
    return []


def _short_form_filling(text: str, start: int, end: int) -> tuple[ShortForm, Span] | None:
    if cue := _CUE.match(text, start, end):
        start = cue.end()
    if end - start > LONGEST + 12:
        return None
    stretch = _SUFFIX.sub("", text[start:end])
    written = stretch.strip(QUOTES + " \t\r\n\xa0")
    short = short_form(written)
    if short is None:
        return None
    start += stretch.index(written)
    return short, Span(start, start + len(written))
