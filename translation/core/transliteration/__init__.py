"""Writing an English abbreviation in Arabic letters (section 3.4 of the ICE-TEA paper)."""

import re
from functools import lru_cache

from translation.core.transliteration.names import pronounce
from translation.core.transliteration.reading import is_pronounced
from translation.core.transliteration.tables import LETTER_NAMES

__all__ = ["transliterate"]

_LONGEST = 40
_SIGNS = {"&": "أند", "+": "بلس"}
_DOT = re.compile(r"(?<=[A-Za-z])\.")
_ENDING = re.compile(r"['’]s?$|(?<=[A-Z]{2})s$")
_PIECE = re.compile(r"[A-Za-z]+|[&+]|\d+(?:[.,]\d+)*")
#: The word in `ChatGPT` or `eBay`. A shorter run of small letters is none: `PhD`, `IPv6`.
_WORD = re.compile(r"([A-Z][a-z]{2,}|[a-z]{3,})")
_AROUND_A_JOINER = re.compile(r" *([-/]) *")


def transliterate(abbreviation: str) -> str:
    """An initialism as its letters' names (BBC), and an acronym as it sounds (NASA).

    Digits stay. What is too long for an abbreviation, or has other letters than A to Z, stays too.
    """
    if len(abbreviation) > _LONGEST or any(c.isalpha() and not c.isascii() for c in abbreviation):
        return abbreviation
    bare = _DOT.sub("", _ENDING.sub("", abbreviation))
    arabic = _PIECE.sub(lambda piece: f" {_piece(piece[0])} ", bare)
    return _AROUND_A_JOINER.sub(r"\1", " ".join(arabic.split()))


def spell(letters: str) -> str:
    return " ".join(LETTER_NAMES[letter] for letter in letters.upper())


@lru_cache(maxsize=4096)
def _piece(text: str) -> str:
    if not text.isalpha():
        return _SIGNS.get(text, text)
    parts = [text] if is_pronounced(text) else filter(None, _WORD.split(text))
    return " ".join(pronounce(part) if is_pronounced(part) else spell(part) for part in parts)
