"""Finding the long form that stands before a position, or fills a stretch of text."""

import re
from collections import Counter

from expansion.core.analysis import Span
from expansion.core.definitions.alignment import Alignment, Word, align, is_joined, words_between
from expansion.core.definitions.short_forms import ShortForm, with_repeats
from expansion.core.words import LINKING_WORDS, TOOL_WORDS

#: An alignment that costs more than this is a poor guide to where a name begins.
LOOSE = 1.5

#: No long form is longer than this.
LONGEST = 200

QUOTES = "\"'“”‘’«»*_"
_PADDING = QUOTES + " \t\r\n\xa0,"
#: Everything up to the last thing that no long form crosses. A full stop after an initial, as in
#: `U.S. Army`, is not such a thing, and nor is the line break in a wrapped paragraph.
_UP_TO_BARRIER = re.compile(
    r".*(?:[a-z\d)\"”]{2}(?<!\bSt)[.!?]\s|[A-Z]{2}\.\s|[;:]\s|\n[ \t\r]*[\n•*-]|\s[–—]\s|--|[—=|\t•])",
    re.DOTALL,
)
_SOME_WORD = re.compile(r"[^\W\d_]{3}")
_NAME_LINKS = frozenset(("of", "for", "the", "de", "la"))
_ARTICLE = re.compile(r"(?:the|an?|for|from|or|i\.e\.,?|meaning)\s+", re.IGNORECASE)


def long_form_before(text: str, end: int, short: ShortForm, budget: float) -> Span | None:
    """The phrase that ends at a position and that a short form abbreviates."""
    words, end = _words_before(text, end, short)
    found = _align(short, words, budget)
    if found is None:
        return None
    first = found.first
    if found.cost > LOOSE and short.characters.isupper():
        first = min(first, _start_of_name(words, len(short.letters) + 2))
    while first and is_joined(words[first]) and not _starts_afresh(words[first - 1], words[first]):
        first -= 1
    span = Span(words[first].start, end - 2 if text.endswith(("'s", "’s"), 0, end) else end)
    return span if _is_longer(text[span.start : span.end], short) else None


def translated_name(text: str, end: int, short: ShortForm) -> Span | None:
    """A name that keeps the initials of another language: `National Liberation Army (ELN)`."""
    size = len(short.letters)
    if size < 3 or not (short.abbreviation.isupper() and short.abbreviation.isalpha()):
        return None
    words, end = _words_before(text, end, short)
    name = words[_start_of_name(words, size + 1) :]
    initials = Counter(word.lower[0] for word in name if word.text.istitle())
    shared = (initials & Counter(short.letters)).total()
    if initials.total() < max(3, size - 1) or shared * 2 < size:
        return None
    return Span(name[0].start, end)


def _words_before(text: str, end: int, short: ShortForm) -> tuple[list[Word], int]:
    floor = max(0, end - min(LONGEST, 45 + 16 * len(short.letters)))
    end = floor + len(text[floor:end].rstrip(_PADDING))
    if barrier := _UP_TO_BARRIER.match(text, floor, end):
        floor = barrier.end()
    floor = _after_open_bracket(text, floor, end)
    words = words_between(text, floor, end)
    if words and words[0].start == floor and text[floor - 1 : floor].isalnum():
        del words[0]
    if not words or end - words[-1].end > 2 or _is_dangling(words[-1]):
        return [], end
    return words, end


def _start_of_name(words: list[Word], most: int) -> int:
    """Where the capitalised name that ends the words begins; past the end if there is none."""
    first, count = len(words), 0
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word.text.istitle() and word.lower not in TOOL_WORDS["en"] - {"without"}:
            first, count = index, count + 1
        elif not count or word.lower not in _NAME_LINKS:
            break
        if word.gap not in (" ", "-", "–", "\n"):
            break
    return first if count <= most else len(words)


def _starts_afresh(before: Word, word: Word) -> bool:
    """Whether a compound joins two names, as `Cla4p-green fluorescent protein` does."""
    return word.gap == "/" and not before.text.isalpha()


def long_form_filling(text: str, start: int, end: int, short: ShortForm) -> Span | None:
    """A whole stretch, less its quotes and article, if a short form abbreviates it."""
    stretch = text[start:end]
    start, end = end - len(stretch.lstrip(_PADDING)), start + len(stretch.rstrip(_PADDING))
    while article := _ARTICLE.match(text, start, end):
        if article[0][0].isupper() and article[0][0] == short.characters[0]:
            break
        start = end - len(text[article.end() : end].lstrip(_PADDING))
    words = words_between(text, start, end)
    if not words or _is_dangling(words[-1]) or not _is_longer(text[start:end], short):
        return None
    found = _align(short, words, short.budget - 0.3)
    if found is None:
        return None
    leading = [word for word in words[1 : found.first + 1] if not is_joined(word)]
    if len(leading) > 1 or (leading and words[0].lower in TOOL_WORDS["en"]):
        return None
    return Span(start, end)


def long_form_after(text: str, start: int, short: ShortForm, budget: float) -> Span | None:
    """The phrase that starts at a position and that a short form abbreviates."""
    words = words_between(text, start, min(len(text), start + LONGEST))
    while words and words[0].lower in ("the", "a", "an"):
        del words[0]
    best = None
    for count, word in enumerate(words[: 2 * len(short.letters) + 3], 1):
        if count > 1 and _UP_TO_BARRIER.match(text, words[count - 2].start, word.start):
            break
        if _is_dangling(word) or (count < len(words) and is_joined(words[count])):
            continue
        found = align(short, words[:count], budget)
        if found and found.first == 0:
            best, budget = Span(words[0].start, word.end), found.cost
    return best if best and _is_longer(text[best.start : best.end], short) else None


def _align(short: ShortForm, words: list[Word], budget: float) -> Alignment | None:
    found = align(short, words, budget)
    if (found is None or found.cost) and (repeated := with_repeats(short)):
        found = align(repeated, words, min(0.5, found.cost if found else budget)) or found
    return found


def _is_dangling(word: Word) -> bool:
    return word.text in LINKING_WORDS and len(word.text) > 1 and not is_joined(word)


def _after_open_bracket(text: str, start: int, end: int) -> int:
    for opening, closing in ("()", "[]"):
        position = text.rfind(opening, start, end)
        if position > text.rfind(closing, start, end):
            start = position + 1
    return start


def _is_longer(long: str, short: ShortForm) -> bool:
    """Whether a phrase says more than the short form, and does so without using it."""
    if len(long) < len(short.abbreviation) + 2 or not _SOME_WORD.search(long):
        return False
    if long.count("(") != long.count(")") or long.count("[") != long.count("]"):
        return False
    words = [word.strip(_PADDING) for word in long.split()]
    if not short.evident:
        return short.letters not in map(str.lower, words)
    return short.abbreviation not in words
