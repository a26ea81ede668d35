"""Lining up a short form's letters with a phrase's words, at the least cost.

An initial costs nothing. Every liberty that people take when they abbreviate has a price, and a
pair is believed when its total stays within a budget that grows with the short form's length.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from expansion.core.text.definitions.short_forms import ShortForm
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS

NEXT_LETTER = 0.2
INNER_LETTER = 0.5
NO_INITIAL = 1.0
INNER_START = 1.0
MISSING_LETTER = 1.8
MISSING_SMALL_LETTER = 1.2
MISSING_DIGIT = 1.0
MISSING_FIRST = 0.8
SKIPPED_LINK = 0.15
SKIPPED_ARTICLE = 1.5
SKIPPED_PART = 0.4
SKIPPED_WORD = 0.9
SKIPPED_CLAUSE_WORD = 1.8
TRAILING_WORD = 0.1
CROSSED_COMMA = 0.5
TOOL_WORD_FIRST = 2.0
TOOL_WORD_LETTER = 0.3
BROKEN_COMPOUND = 0.3
BROKEN_NAME = 0.3
OUT_OF_ORDER = 1.6

_WORD = re.compile(r"([\W_]*+)([^\W\d_]+(?:['’]s\b)?|\d+)")
_TIE = re.compile(r"(?!--)\S*")
_TOOL_WORDS = TOOL_WORDS["en"] | LINKING_WORDS
#: What else a word may be written as: `3D`, `B2B`, `XML`.
_SYMBOLS = {
    word: symbol
    for symbol, words in {
        "1": "one first i",
        "2": "two second ii to",
        "3": "three third iii",
        "4": "four fourth iv for",
        "5": "five fifth",
        "6": "six sixth",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "x": "cross trans extensible extended exchange",
    }.items()
    for word in words.split()
}


@dataclass(slots=True)
class Word:
    start: int
    end: int
    text: str
    lower: str
    #: What stands between it and the word before.
    gap: str


@dataclass(frozen=True)
class Alignment:
    cost: float
    #: The index of the word that the long form starts with.
    first: int


def words_between(text: str, start: int, end: int) -> list[Word]:
    words: list[Word] = []
    for gap, word in _WORD.findall(text, start, end):
        left = start + len(gap)
        start = left + len(word)
        words.append(Word(left, start, word, word.lower(), gap if words else " "))
    return words


def is_joined(word: Word) -> bool:
    """Whether a word is a later part of a compound: the `based` of `gender-based`."""
    return word.gap != " " and (word.gap == " - " or _TIE.fullmatch(word.gap) is not None)


def symbol(word: Word) -> str:
    return _SYMBOLS.get(word.lower, word.lower)


def align(short: ShortForm, words: Sequence[Word], budget: float) -> Alignment | None:
    """The cheapest long form that ends with the last of the words, if it is within the budget."""
    found = _in_order(short, words, budget)
    if found is None or found.cost > OUT_OF_ORDER:
        shuffled = _out_of_order(short.letters, words) if budget >= OUT_OF_ORDER else None
        return shuffled or found
    return found


def _in_order(short: ShortForm, words: Sequence[Word], budget: float) -> Alignment | None:
    """Works leftwards, keeping the least cost for each number of letters still to be placed."""
    letters = short.letters
    size = len(letters)
    missing = [_missing_cost(character) for character in short.characters]
    best = None
    costs = {size: 0.0}
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        for left in range(size, 1, -1):
            if left in costs and costs[left] + missing[left - 1] < costs.get(left - 1, budget):
                costs[left - 1] = costs[left] + missing[left - 1]
        following: dict[int, float] = {}
        skip = _skip_cost(words, index)
        comma = CROSSED_COMMA if ", " in word.gap else 0.0
        for left, cost in costs.items():
            skipped = cost + skip + comma + (TRAILING_WORD if left == size else 0.0)
            if skipped < following.get(left, budget):
                following[left] = skipped
            if letters[left - 1] not in word.lower and word.lower not in _SYMBOLS:
                continue
            for rest, price, initial in _placings(letters, left, word):
                price += cost
                if rest and price + comma < following.get(rest, budget):
                    following[rest] = price + comma
                if rest == 0 or (rest == 1 and initial and size > 3):
                    price += _start_cost(words, index) + (0.0 if initial else INNER_START)
                    price += missing[0] + MISSING_FIRST if rest else 0.0
                    if price < budget:
                        best, budget = Alignment(price, index), price
        costs = {left: cost for left, cost in following.items() if cost < budget}
        if not costs:
            break
    return best


def _placings(letters: str, left: int, word: Word) -> list[tuple[int, float, bool]]:
    """The ways for a word to take the last of `left` letters: letters left, cost, initial used."""
    lower = word.lower
    placings = []
    if _SYMBOLS.get(lower) == letters[left - 1]:
        placings.append((left - 1, 0.0, True))
    base = TOOL_WORD_LETTER if word.text in _TOOL_WORDS else 0.0
    limit = len(lower)
    for rest in range(left - 1, -1, -1):
        limit = lower.rfind(letters[rest], 0, limit)
        if limit < 0:
            break
        initial = lower[0] == letters[rest]
        position = 0 if initial else lower.find(letters[rest])
        cost = base if initial or word.text[position : position + 1].isupper() else NO_INITIAL
        for letter in letters[rest + 1 : left]:
            previous, position = position, lower.find(letter, position + 1)
            if not word.text[position : position + 1].isupper() and not letter.isdigit():
                cost += NEXT_LETTER if position == previous + 1 else INNER_LETTER
        placings.append((rest, cost, initial))
    return placings


def _missing_cost(character: str) -> float:
    if character.isdigit():
        return MISSING_DIGIT
    return MISSING_LETTER if character.isupper() else MISSING_SMALL_LETTER


def _skip_cost(words: Sequence[Word], index: int) -> float:
    word = words[index]
    joined_to_next = index + 1 < len(words) and is_joined(words[index + 1])
    if word.text in ("the", "a", "an") and not joined_to_next:
        # "Bank of the West" is one name, but "formed the Union" is not.
        linked = index and words[index - 1].lower in LINKING_WORDS
        return SKIPPED_LINK if linked else SKIPPED_ARTICLE
    if word.lower in LINKING_WORDS:
        return SKIPPED_LINK
    if joined_to_next or is_joined(word) or word.lower.isdigit() or len(word.lower) == 1:
        return SKIPPED_PART
    return SKIPPED_CLAUSE_WORD if word.text in _TOOL_WORDS else SKIPPED_WORD


def _start_cost(words: Sequence[Word], index: int) -> float:
    word = words[index]
    if is_joined(word):
        return BROKEN_COMPOUND
    compound = index + 1 < len(words) and is_joined(words[index + 1])
    if word.lower in _TOOL_WORDS and not compound:
        return TOOL_WORD_FIRST if word.text.islower() else TOOL_WORD_LETTER
    if index and word.gap == " " and word.text.istitle():
        before = words[index - 1]
        if before.text.istitle() and before.lower not in _TOOL_WORDS:
            return BROKEN_NAME
    return 0.0


def _out_of_order(letters: str, words: Sequence[Word]) -> Alignment | None:
    """Initials in another order, as in `Coordinated Universal Time (UTC)`."""
    unused = list(letters)
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word.lower in LINKING_WORDS:
            continue
        if word.lower[0] not in unused or word.lower in _TOOL_WORDS:
            return None
        unused.remove(word.lower[0])
        if not unused:
            return Alignment(OUT_OF_ORDER, index)
    return None
