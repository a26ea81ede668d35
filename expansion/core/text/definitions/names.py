"""Names that a short form does not spell out, whose capitals must show where they begin."""

import re
from collections import Counter
from collections.abc import Sequence

from expansion.core.text.definitions.alignment import Word
from expansion.core.text.definitions.short_forms import ShortForm
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS

_NAME_LINKS = frozenset(("of", "for", "the", "de", "la"))
_NAME_WORD = r"[A-Z][\w'’-]*+"
_CAPITALISED = re.compile(rf"\b(?!The\b){_NAME_WORD}")
_OPENING = re.compile("[A-Z]{2}(?=[A-Z][a-z])|[A-Z]{2,3}")
_LINK = "|".join(sorted(LINKING_WORDS))
_LONG_NAME = re.compile(rf"{_NAME_WORD}(?:,?\s(?:(?:{_LINK})\s){{0,3}}{_NAME_WORD})*+")


def start_of_name(words: Sequence[Word], most: int) -> int:
    """Where the capitalised name that ends the words begins; past the end if there is none."""
    first, count = len(words), 0
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word.text.istitle() and (word.lower not in TOOL_WORDS["en"] or word.lower == "without"):
            first, count = index, count + 1
        elif not count or word.lower not in _NAME_LINKS:
            break
        if word.gap not in (" ", "-", "–", "\n", "' ", "’ "):
            break
    return first if count <= most else len(words)


def start_of_translated_name(words: Sequence[Word], short: ShortForm) -> int | None:
    """A name that keeps the initials of another language: `National Liberation Army (ELN)`."""
    size = len(short.letters)
    name = words[start_of_name(words, size + 1) :]
    initials = Counter(word.lower[0] for word in name if word.text.istitle())
    shared = (initials & Counter(short.letters)).total()
    return name[0].start if initials.total() >= max(3, size - 1) and shared * 2 >= size else None


def start_of_outgrown_name(phrase: str, short: ShortForm) -> int | None:
    """A name abbreviated only at its start: `United Nations Entity for ... (UN-Women)`."""
    opening = _OPENING.match(short.abbreviation)
    if opening is None or len(short.letters) < 4:
        return None
    words = list(_CAPITALISED.finditer(phrase))
    index = "".join(word[0][0] for word in words).rfind(opening[0])
    if index < 0 or len(words) - index < 4:
        return None
    start = words[index].start()
    return start if _LONG_NAME.fullmatch(phrase, start) else None
