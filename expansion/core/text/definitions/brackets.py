"""Definitions with one form in brackets: `World Food Programme (WFP)`, `WFP (World Food ...)`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from expansion.core.analysis import Definition, Span
from expansion.core.text.definitions.long_forms import (
    PADDING,
    long_form_before,
    long_form_filling,
    name_before,
)
from expansion.core.text.definitions.short_forms import (
    LONGEST,
    ShortForm,
    as_acronym,
    define,
    short_form,
)
from expansion.core.text.lexicon import usage

#: The share of its budget that a short form gets when its bracket holds other things too.
ONE_OF_SEVERAL = 0.6

Part = tuple[int, int]

# Looking ahead leaves inner brackets to be found too. Each pattern starts with a literal, which
# the regex engine finds several times faster than a character class.
_BRACKETS = (
    re.compile(r"\((?=((?:[^()]{1,250}+|\([^()]{0,80}+\)){1,7}+)\))"),
    re.compile(r"\[(?=((?:[^\[\]]{1,250}+|\[[^\[\]]{0,80}+\]){1,7}+)\])"),
)
_SEPARATOR = re.compile(r"[,;:]\s|;|(?<=[A-Z]):|\s(?:or|[–—]|-(?! [A-Z]\w* ?$))\s")
_CUE = re.compile(
    r"""(?:["“‘']?(?:also|or|the|an?|as|to|by|its|is|often|commonly|usually|sometimes|better|simply|now
    |here(?:in)?(?:after)?|henceforth|known|called|termed|named|referred|abbreviated|abbreviation
    |abbr\.|acronym|initials|shortened|a\.k\.a\.|aka|collectively|together|officially),?\s+)+""",
    re.VERBOSE,
)
_LAST_TOKEN = re.compile(r"[^\s(\[\"“‘/]+(?=[\"”’']?\s{0,2}$)")
_HAS_WORD = re.compile(r"[^\W\d_]")
#: Most brackets hold dates and asides. These patterns reject them cheaply.
_BRIEF = re.compile(r"""\s?(?:or )?["“]?[^\W\d][\w.-]{0,6}+(?: [\w.]{1,9}+)?["”]?\s?(?:$|[,;])""")
_EVIDENT = re.compile(
    r"[A-Z\d](?:(?<=[^\s\d(\[\"“][A-Z])|(?<=\d[A-Z])|(?<=[A-Za-z]\d)|(?<=[A-Za-z]-\d))"
)
_YEAR = re.compile(r" (?:19|20)\d\d(?!\d)")
_MARKERS = ("ABCDEFGH", ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI"))
_PREVIOUS_MARKER = {later: earlier for markers in _MARKERS for earlier, later in pairwise(markers)}
_LIST_REACH = 400
_LONG_CUE = re.compile(
    r"[a-z ]{0,30}\b(?:(?:short|stands|standing|acronym|abbreviation) (?:for|of)|known as) "
)


def bracketed_definitions(text: str) -> Iterator[Definition]:
    for pattern in _BRACKETS:
        for match in pattern.finditer(text):
            start, end = match.span(1)
            if not _HAS_WORD.search(text, start, end):
                continue
            promising = _BRIEF.match(text, start, end) or _EVIDENT.search(text, start, end)
            found = promising and _short_inside(text, start, end)
            yield from found or _long_inside(text, start, end)


def _parts(text: str, start: int, end: int) -> list[Part]:
    parts = []
    for separator in _SEPARATOR.finditer(text, start, end):
        parts.append((start, separator.start()))
        start = separator.end()
    return [*parts, (start, end)][:6]


def _short_inside(text: str, start: int, end: int) -> list[Definition]:
    """The first short form in a bracket that has a long form, and its alternatives."""
    parts = _parts(text, start, end)
    found: list[Definition] = []
    for number, part in enumerate(parts):
        candidate = _short_form_filling(text, *part, evident=number > 0)
        if candidate is None:
            continue
        short, span = candidate
        if not found:
            found += _defined_by_part(text, short, span, parts, number, Span(start - 1, end + 1))
        elif (
            _is_alternative(text, part, found[-1])
            and short.characters[0] == found[0].abbreviation[0]
        ):
            found.append(define(text, short, span, found[0].long, found[0].whole))
    return found


def _is_alternative(text: str, part: Part, previous: Definition) -> bool:
    return text[previous.short.end : part[0]].strip(PADDING) == "or"


def _is_list_marker(text: str, short: ShortForm, bracket: Span) -> bool:
    """Whether a bracket numbers a list: `(B)` soon after `(A)`, or `(IV)` after `(III)`."""
    previous = _PREVIOUS_MARKER.get(short.abbreviation)
    floor = max(0, bracket.start - _LIST_REACH)
    return previous is not None and text.find(f"({previous})", floor, bracket.start) >= 0


def _defined_by_part(
    text: str, short: ShortForm, span: Span, parts: list[Part], number: int, bracket: Span
) -> list[Definition]:
    if not short.evident and (
        _YEAR.search(text, span.start, bracket.end) or not _may_follow(text, bracket.start, short)
    ):
        return []
    if _is_list_marker(text, short, bracket):
        return []
    budget = short.budget * (ONE_OF_SEVERAL if len(parts) > 1 else 1.0)
    if number:
        # Both forms may be in the bracket: "(blood-brain barrier, BBB)".
        long = long_form_before(text, parts[number - 1][1], short, budget)
        if long and " " in text[long.start : long.end]:
            return [define(text, short, span, long, Span(long.start, span.end))]
    long = long_form_before(text, bracket.start, short, budget)
    if long is None and not number:
        long = name_before(text, bracket.start, short)
    if long is None:
        return []
    # In a citation, as in "World Bank (WB 2019)", the year is not part of the short form.
    year = _YEAR.search(text, span.start, span.end)
    if year and text[span.end] in "),;" and year[0].strip() not in text[long.start : long.end]:
        span = Span(span.start, year.start())
        short = short_form(text[span.start : span.end]) or short
    return [define(text, short, span, long, Span(long.start, bracket.end))]


def _may_follow(text: str, position: int, short: ShortForm) -> bool:
    """Whether something shaped like a word, such as `(Hz)`, could shorten what precedes it."""
    if text[position - 1 : position] != " ":
        return False
    before = text[max(0, position - 70) : position].rsplit(None, len(short.letters) + 1)
    if len(short.letters) == 1:
        return bool(before) and before[-1].islower() and len(before[-1]) > 3
    phrase = " ".join(before[-len(short.letters) - 1 :]).lower()
    remaining = iter(phrase)
    return all(letter in remaining for letter in short.letters)


def _long_inside(text: str, start: int, end: int) -> list[Definition]:
    floor = max(0, start - LONGEST - 4)
    floor = max(floor, text.rfind(" ", floor, max(0, start - 3)) + 1)
    before = text[floor : start - 1].strip()
    wordlike = before.isalpha() and before[1:].islower() and not _is_acronym(before)
    if wordlike and (len(before) > 4 or usage(before).is_word):
        return []
    token = _LAST_TOKEN.search(text, floor, start - 1)
    short = _short_form(token[0]) if token else None
    if not token or not short or not (short.evident or 1 < len(short.letters) < 5):
        return []
    parts = _parts(text, start, end)
    # "RGB (red, green, blue)" has a word for each letter; "NATO (..., founded in 1949)" has more.
    listed = len(text[slice(*parts[0])].split()) * 2 < len(short.letters) + 1
    stretches = [(start, end), *parts[:2]] if listed else [parts[0], (start, end), *parts[1:2]]
    for left, right in dict.fromkeys(stretches):
        cue = _LONG_CUE.match(text, left, right)
        if long := long_form_filling(text, cue.end() if cue else left, right, short):
            written = text[long.start : long.end]
            if written.isalnum() and not (short.evident and written[1:].islower()):
                return []
            return [define(text, short, Span(*token.span()), long, Span(token.start(), end + 1))]
    return []


def _is_acronym(word: str) -> bool:
    """Whether English often has it in capitals, though the British press writes `Unicef`."""
    return 3 < len(word) < 8 and word.istitle() and usage(word).upper_share > 0.5


def _short_form(written: str) -> ShortForm | None:
    return as_acronym(written) if _is_acronym(written) else short_form(written)


def _short_form_filling(
    text: str, start: int, end: int, *, evident: bool
) -> tuple[ShortForm, Span] | None:
    if cue := _CUE.match(text, start, end):
        start = cue.end()
    stretch = text[start:end].removesuffix(" for short").removesuffix(" in short")
    written = stretch.strip(PADDING)
    wordlike = written[1:].islower() and written.isalpha()
    if len(written) > LONGEST or (wordlike and (evident or len(written) > 7)):
        return None
    short = _short_form(written)
    if short is None or (evident and not short.evident):
        return None
    start += stretch.index(written)
    return short, Span(start, start + len(written))
