"""Finding the long form that stands before a position, or fills a stretch of text."""

import re
from string import ascii_lowercase

from expansion.core.analysis import Span
from expansion.core.text.definitions.alignment import (
    Alignment,
    Word,
    align,
    is_joined,
    symbol,
    words_between,
)
from expansion.core.text.definitions.names import (
    start_of_name,
    start_of_outgrown_name,
    start_of_translated_name,
)
from expansion.core.text.definitions.short_forms import ShortForm, with_repeats
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS, tokenize

#: An alignment that costs more than this is a poor guide to where a name begins.
LOOSE = 1.5

#: No long form is longer than this.
LONGEST = 200

PADDING = "\"'“”„‘’«»*_ \t\r\n\xa0,"
#: What no long form crosses. A full stop after an initial, as in `U.S. Army`, is no barrier, and
#: nor is the line break in a wrapped paragraph.
_BARRIER = re.compile(
    r"""[.!?;:\n–—=|\t•-]
    (?: (?<=[a-z\d)"”]{2}[.!?])(?<!etc\.)\s | (?<=[A-Z][A-Z\d]\.)\s | (?<=[;:])\s | (?<=\s–)\s
      | (?<=\n)[ \t\r]*[\n•*-] | (?<=-)- | (?<=[—=|\t•]) )""",
    re.VERBOSE,
)
_WORD_OPENER = re.compile(r"""[-–/("“'‘\[\d\n\xa0]""")
_SOME_WORD = re.compile(r"[^\W\d_]{3}")
_PLAIN_LINKS = frozenset(("of", "for", "the", "and", "on", "in", "de", "&"))
_ELIDED = re.compile(r"[LlDd]['’](?=\w{4})")
_ENDING = re.compile(r"(?:['’]s|(?<=[a-z])[*\"”]{0,2}\[\d+\]|[™®])$")
_ASIDE = re.compile(r"(?:except|including|excluding|especially|unlike|formerly|see|which) ")
_ARTICLE = re.compile(r"(?:the|an?|for|from|or|i\.e\.,?|meaning)\s+", re.IGNORECASE)


def long_form_before(text: str, end: int, short: ShortForm, budget: float) -> Span | None:
    """The phrase that ends at a position and that a short form abbreviates."""
    if plain := _plain_initials(text, end, short):
        return plain
    start, end = _phrase_before(text, end, short)
    if not _may_spell(text[start:end], short):
        return None
    words = _closed_words(text, start, end)
    found = _align(short, words, budget) if words else None
    if found is None:
        last = words[-len(short.letters) :]
        spelled = short.characters.isupper() and _are_initials(last, short)
        return Span(last[0].start, end) if spelled else None
    first = found.first
    if found.cost > LOOSE:
        outgrown = _outgrown_name(text, end, short)
        if outgrown and outgrown.start < words[first].start:
            return outgrown
        if short.characters.isupper() and len(words) - first < len(short.letters):
            first = min(first, start_of_name(words, len(short.letters) + 2))
    first = _with_number(words, first, short)
    while first and is_joined(words[first]) and not _starts_afresh(words[first - 1], words[first]):
        first -= 1
    span = _without_clitics(text, words[first].start, end)
    return span if _is_longer(text[span.start : span.end], short) else None


def _without_clitics(text: str, start: int, end: int) -> Span:
    """Remove a French article, and a possessive ending or a footnote's mark."""
    ending = _ENDING.search(text, max(start, end - 7), end)
    return Span(
        start + 2 if _ELIDED.match(text, start) else start, ending.start() if ending else end
    )


def _plain_initials(text: str, end: int, short: ShortForm) -> Span | None:
    """The commonest case, a word for each letter, which needs no search."""
    floor = max(0, end - LONGEST)
    phrase = text[floor:end].rstrip(PADDING)
    end = floor + len(phrase)
    start, letters, left = end + 1, short.letters, len(short.letters)
    for word in phrase.replace("-", " ").rsplit(" ", left + 4)[:0:-1]:
        start -= len(word) + 1
        lower = word.lower()
        if word in _PLAIN_LINKS and left < len(letters) and word[0] != letters[left - 1]:
            if word == "the" and not text.endswith((" of ", " for "), 0, start):
                return None
        elif word.isalpha() and lower[0] == letters[left - 1] and lower not in TOOL_WORDS["en"]:
            left -= 1
            if not left:
                whole = text[start - 1] != "-" and _is_longer(text[start:end], short)
                return Span(start, end) if whole else None
        else:
            return None
    return None


def _with_number(words: list[Word], first: int, short: ShortForm) -> int:
    """Takes in a number that the short form has last: `20-item Toronto Scale (TS-20)`."""
    number = short.letters.lstrip(ascii_lowercase)
    if number.isdigit() and all(symbol(word) != number for word in words[first:]):
        for index in range(first - 1, max(first - 3, -1), -1):
            if symbol(words[index]) == number and words[index].lower not in LINKING_WORDS:
                return index - 1 if index and words[index - 1].lower == "type" else index
    return first


def name_before(text: str, end: int, short: ShortForm) -> Span | None:
    """The capitalised name that ends at a position, if it has enough of a short form's letters."""
    size = len(short.letters)
    if size < 3 or text[max(0, end - 20) : end].rstrip().rpartition(" ")[2].islower():
        return None
    if outgrown := _outgrown_name(text, end, short):
        return outgrown
    if size > 8 or not (short.abbreviation.isupper() and short.abbreviation.isalpha()):
        return None
    start, end = _phrase_before(text, end, short)
    if len(set(short.characters).intersection(text[start:end])) * 3 < size:
        return None
    first = start_of_translated_name(_closed_words(text, start, end), short)
    return None if first is None else Span(first, end)


def _outgrown_name(text: str, end: int, short: ShortForm) -> Span | None:
    floor = max(0, end - LONGEST)
    phrase = text[floor:end].rstrip(PADDING)
    start = start_of_outgrown_name(phrase, short)
    if start is None or not _is_longer(phrase[start:], short):
        return None
    return Span(floor + start, floor + len(phrase))


def _phrase_before(text: str, end: int, short: ShortForm) -> tuple[int, int]:
    """The stretch before a position in which a long form could lie."""
    floor = max(0, end - LONGEST)
    phrase = text[floor:end].rstrip(PADDING)
    end = floor + len(phrase)
    spare = 2 if len(short.letters) == 2 else 4
    most = (
        min(len(short.letters), 8) * 3 // 2
        + (spare if short.evident else 1)
        + 2 * phrase.count(" - ")
    )
    head, *rest = phrase.rsplit(" ", most)
    floor += len(head) + 1 if len(rest) == most else 0
    for barrier in _BARRIER.finditer(text, floor, end):
        floor = barrier.end()
    return _after_open_bracket(text, floor, end), end


def _may_spell(phrase: str, short: ShortForm) -> bool:
    """A quick test that most brackets fail: is there a word for the short form to start with?"""
    lower = " " + _WORD_OPENER.sub(" ", phrase.lower())
    first = short.characters[0]
    if not first.isupper() or first == "X" or first.lower() in lower.rpartition(" ")[2][:-1]:
        return True
    openings = short.letters[: 2 if len(short.letters) > 3 else 1]
    return any(f" {letter}" in lower for letter in openings)


def _closed_words(text: str, start: int, end: int) -> list[Word]:
    """The whole words of a stretch, if it ends as a long form can."""
    words = words_between(text, start, end)
    if words and words[0].start == start and text[start - 1 : start].isalnum():
        del words[0]
    return [] if not words or end - words[-1].end > 2 or _is_dangling(words[-1]) else words


def _starts_afresh(before: Word, word: Word) -> bool:
    """Whether a compound joins two names, as `Cla4p-green fluorescent protein` does."""
    return word.gap == "/" and (not before.text.isalpha() or word.text.istitle())


def long_form_filling(text: str, start: int, end: int, short: ShortForm) -> Span | None:
    """A whole stretch, less its quotes and article, if a short form abbreviates it."""
    if text[start:end].startswith("(") and text.find(")", start, end) == end - 1:
        start, end = start + 1, end - 1
    stretch = text[start:end]
    start, end = end - len(stretch.lstrip(PADDING)), start + len(stretch.rstrip(PADDING))
    while article := _ARTICLE.match(text, start, end):
        if article[0][0].isupper() and article[0][0] == short.characters[0]:
            break
        start = end - len(text[article.end() : end].lstrip(PADDING))
    if not _opens_like(text[start:end], short) or not _is_longer(text[start:end], short):
        return None
    words = words_between(text, start, end)
    if not words or _is_dangling(words[-1]) or _ASIDE.match(text, start):
        return None
    if _are_initials(words, short):
        return _without_clitics(text, start, end)
    found = _align(short, words, short.budget - 0.3)
    if found is None:
        return None
    leading = [word for word in words[1 : found.first + 1] if not is_joined(word)]
    if len(leading) > 1 or (leading and words[0].lower in TOOL_WORDS["en"]):
        return None
    return _without_clitics(text, start, end)


def long_form_after(text: str, start: int, short: ShortForm, budget: float) -> Span | None:
    """The phrase that starts at a position and that a short form abbreviates."""
    words = words_between(
        text, start, min(len(text), start + LONGEST, start + 20 * len(short.letters) + 20)
    )
    while words and words[0].lower in ("the", "a", "an"):
        del words[0]
    if not words or words[0].lower[0] != short.letters[0]:
        return None
    size = len(short.letters)
    best = Span(words[0].start, words[size - 1].end) if _are_initials(words[:size], short) else None
    for count, word in enumerate(words[: 2 * len(short.letters) + 3], 1):
        if count > 1 and _BARRIER.search(text, words[count - 2].start, word.start):
            break
        if _is_dangling(word) or (count < len(words) and is_joined(words[count])):
            continue
        found = align(short, words[:count], budget)
        if found and found.first == 0:
            best, budget = Span(words[0].start, word.end), found.cost
    return best if best and _is_longer(text[best.start : best.end], short) else None


def _are_initials(words: list[Word], short: ShortForm) -> bool:
    """Match one word to each letter, small words included: `be right back`."""
    spaced = all(word.gap == " " for word in words)
    return spaced and len(words) > 2 and "".join(w.lower[0] for w in words) == short.letters


def _align(short: ShortForm, words: list[Word], budget: float) -> Alignment | None:
    found = align(short, words, budget)
    if (found is None or found.cost) and (repeated := with_repeats(short)):
        found = align(repeated, words, min(0.5, found.cost if found else budget)) or found
    return found


def _opens_like(phrase: str, short: ShortForm) -> bool:
    """A quick test that most asides fail: an initial near the start, and few letters lacking."""
    lower = phrase.lower()
    initials = [word[0] for word in tokenize(lower[:50])[:3]]
    lacking = len(set(short.letters) - set(lower))
    return lacking < 2 and (short.letters[0] in initials or short.letters[1] in initials)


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
    if long.startswith(("and ", "or ", "of ")) or long.endswith(f"-{short.abbreviation}"):
        return False
    if long.count("(") != long.count(")") or long.count("[") != long.count("]"):
        return False
    if short.evident and short.letters.isalpha():
        return short.abbreviation not in (word.strip(PADDING) for word in long.split())
    return len(short.letters) == 1 or short.letters not in tokenize(long.lower())
