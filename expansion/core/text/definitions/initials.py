"""Definitions left implicit: a name in one place and its initials in another."""

import re

from expansion.core.analysis import Definition, Span
from expansion.core.text.definitions.capitals import Capitals
from expansion.core.text.definitions.short_forms import ShortForm, define
from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS

#: How far from a short form's first use its name may stand, in characters. Two letters match by
#: chance more often.
REACH = 6000
REACH_OF_TWO_LETTERS = 3000

_LINK = r"(?:of|for|and|on|the|in|to|de|&)"
_NAME_WORD = re.compile(r"\b[A-Z][^\W\dA-Z_]++(?:['’]s)?+\b")
_NAME = re.compile(
    rf"{_NAME_WORD.pattern}(?:(?:[ –-]|,? (?:{_LINK} ){{1,2}}){_NAME_WORD.pattern})+"
)
_NAME_GOES_ON = re.compile(r"[ -][A-Z][a-z]")
_NAME_BEGUN = re.compile(r"\b([A-Z][a-z]+)[ -]$")
_WEEKDAY = re.compile(r" on \w+day$")
_SENTENCE_START = re.compile(r"(?:^|[.!?\n])[ \"“]*$")
_AFTER_NUMBER = re.compile(r"\d ?$")


def implied_definition(
    text: str, short: ShortForm, span: Span, capitals: Capitals
) -> Definition | None:
    """Links a short form to the nearest name whose initials it spells."""
    name = _name(text, short, span, capitals)
    if name and _may_be_initials(text, short, span):
        return define(text, short, span, name, name)
    return None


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


def _name(text: str, short: ShortForm, span: Span, capitals: Capitals) -> Span | None:
    initials = "".join(filter(str.isupper, short.characters))
    reach = REACH if len(initials) > 2 else REACH_OF_TWO_LETTERS
    for start, last in capitals.initials_near(initials, span.start, reach):
        word = _NAME_WORD.match(text, last)
        if not word or not _NAME.fullmatch(text, start, word.end()):
            continue
        name = text[start : word.end()].removesuffix("'s").removesuffix("’s")
        words = re.split("[ –-]", name)
        if words[0].lower() in TOOL_WORDS["en"] or _NAME_GOES_ON.match(text, word.end()):
            continue
        if _WEEKDAY.search(name):
            continue
        small = set(filter(str.islower, short.characters))
        spelled = small <= {word[0] for word in words}
        if spelled and (len(initials) > 2 or _is_title(text, start, words, small)):
            return Span(start, start + len(name))
    return None


def _is_title(text: str, start: int, words: list[str], small: set[str]) -> bool:
    """Two words that are neither a person's name nor the end of a longer one."""
    begun = _NAME_BEGUN.search(text, max(0, start - 20), start)
    if begun and begun[1].lower() not in TOOL_WORDS["en"]:
        return False
    first = usage(words[0])
    if first.lower > 50 * first.title and _SENTENCE_START.search(text[max(0, start - 4) : start]):
        return False
    return len(words) == 2 + len(small) and all(usage(word).lower >= 100 for word in words)
