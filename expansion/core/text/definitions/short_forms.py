"""What may be a short form, judged by its shape alone."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from expansion.core.analysis import Definition, Span
from expansion.core.text.words import TOOL_WORDS, is_roman_numeral

BUDGET = 1.2
BUDGET_PER_LETTER = 0.5
TWO_LETTERS = 0.5
WORDLIKE_BUDGET = 0.6
WORDLIKE_BUDGET_PER_LETTER = 0.25

#: No short form is longer than this.
LONGEST = 20

_SHAPE = re.compile(
    r"[^\W_](?:[\w&/.+'’–-]|\(\w{1,5}\)|(?<=\d),(?=\d))*+(?: (?:- )?[\w&/.+()-]++){0,2}"
)
_PLURAL = re.compile(r"(?<=[A-Z\d.])['’]?s$")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]\.?")
_REPEATED = re.compile(r"([A-Z])([2-4])(?=[A-Z]|$)")
_OTHER_THINGS = re.compile(
    r"""\d[\d.,]*(?:[ %]|(?:s|st|nd|rd|th)$) | \d{3}  # quantities and dates
    | \d[a-h]$ | [A-Z][-–][A-Z]$(?<=[B-H])(?<=A..)  # labels and ranges: 2b, A-G
    | [RD]-[A-Z](?:[a-z]|[A-Z]$)  # a politician's party and state
    | X\d+X$  # the placeholders of translation tools
    """,
    re.VERBOSE,
)


class ShortForm(NamedTuple):
    #: Singular and without dots.
    abbreviation: str
    #: Its letters and digits as written, and in lower case.
    characters: str
    letters: str
    #: Whether its shape alone shows that it is no ordinary word.
    evident: bool
    #: How far a long form may stray from plain initials.
    budget: float


@lru_cache(maxsize=50_000)
def short_form(written: str) -> ShortForm | None:
    """The short form that a string would be, or None for words, numbers and list markers."""
    if (
        1 < len(written) <= LONGEST
        and written.isascii()
        and written.isalpha()
        and written.isupper()
    ):
        letters = written.lower()
        # Nearly always numerals, so only plain initials will do.
        budget = 0.1 if letters in ("ii", "iii") else _budget(letters)
        return ShortForm(written, written, letters, True, budget)
    if len(written) > LONGEST or not _SHAPE.fullmatch(written) or _OTHER_THINGS.match(written):
        return None
    abbreviation = written
    if len(written) > 2 and sum(map(str.isupper, written)) > 1:
        abbreviation = _PLURAL.sub("", written)
    dotted = _DOTTED.fullmatch(abbreviation) is not None
    if dotted:
        abbreviation = abbreviation.replace(".", "")
    characters = "".join(filter(str.isalnum, abbreviation))
    letters = characters.lower()
    if len(letters) != len(characters) or letters.isdigit():
        return None
    if len(letters) == 1:
        single = written.isupper() and written.isalpha() and written not in "AIVX"
        return ShortForm(written, written, letters, False, 0.1) if single else None
    parts = abbreviation.split()
    evident = dotted or any(map(_is_evident, parts))
    if evident:
        if any(part in TOOL_WORDS["en"] for part in parts) or letters in ("eg", "ie"):
            return None
        budget = _budget(letters)
    else:
        marker = characters.islower() and is_roman_numeral(characters.upper())
        if (
            marker
            or written == "sic"
            or len(parts) > 2
            or any(part in TOOL_WORDS["en"] for part in parts)
        ):
            return None
        if len(parts[0]) > (4 if characters.islower() else 6):
            return None
        budget = WORDLIKE_BUDGET + WORDLIKE_BUDGET_PER_LETTER * min(len(letters), 5)
    return ShortForm(abbreviation, characters, letters, evident, budget)


def as_acronym(word: str) -> ShortForm | None:
    """A word such as `Unicef`, trusted as if it were written in capitals."""
    shouted = short_form(word.upper())
    return shouted._replace(abbreviation=word) if shouted and shouted.evident else None


def _budget(letters: str) -> float:
    budget = BUDGET + BUDGET_PER_LETTER * min(len(letters), 7)
    return budget - TWO_LETTERS if len(letters) == 2 else budget


def with_repeats(short: ShortForm) -> ShortForm | None:
    """`W3C` as `WWWC`, for the forms whose digit may count a letter."""
    if short.letters.isalpha():
        return None
    characters = _REPEATED.sub(lambda match: match[1] * int(match[2]), short.characters)
    return short_form(characters) if characters != short.characters else None


def define(text: str, short: ShortForm, span: Span, long: Span, whole: Span) -> Definition:
    expansion = " ".join(text[long.start : long.end].split())
    # `CO₂` is looked up as `CO2`.
    return Definition(
        unicodedata.normalize("NFKC", short.abbreviation), expansion, span, long, whole
    )


def _is_evident(part: str) -> bool:
    if part[1:] != part[1:].lower():
        return True
    return not part.isalpha() and any(map(str.isdigit, part)) and any(map(str.isalpha, part))
