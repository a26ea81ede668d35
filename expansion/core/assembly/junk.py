"""Tell a plausible pair from the junk that lists and a definition seen once can hold."""

import re

from expansion.core.text.words import TOOL_WORDS

_ABBREVIATION = re.compile(r"(?=.*[A-Z].*[A-Z0-9]|\d.*[A-Z])[A-Za-z0-9][A-Za-z0-9&-]{0,8}[^\W_]")
_WORDING = re.compile(r"[^\W_](?:[\w'’&/,+–-]|\.(?! [a-z])| (?! ))+[\w+]")
_ROMAN = re.compile(r"I{2,3}|V?I{2,3}|X+I*|X+VI*|XI[VX]")
#: Words that show a clause, where a name or a term was expected.
_CLAUSE = frozenset({"is", "was", "are", "were", "which", "has", "had", "been", "but", "also"})
_MOST_WORDS = 12
#: A single word counts as an expansion only if it is long, like "tuberculosis".
_LONG_WORD = 10


def spells(short: str, text: str) -> bool:
    """Whether the text has the abbreviation's letters in order, and starts with the first."""
    letters, text = [c for c in short.lower() if c.isalpha()], text.lower()
    rest = iter(text)
    return text[:1] == short[:1].lower() and all(letter in rest for letter in letters)


def is_sound(short: str, text: str) -> bool:
    """Whether a pair reads as an abbreviation with a name or a term."""
    words = text.split() or [""]
    # "Should Be" ends in a tool word, and "Vitamin A" does not.
    last = words[-1] if words[-1].isupper() else words[-1].lower()
    return (
        bool(_ABBREVIATION.fullmatch(short) and _WORDING.fullmatch(text))
        and len(words) <= _MOST_WORDS
        and (len(words) > 1 or "-" in text or len(text) >= _LONG_WORD)
        and not _ROMAN.fullmatch(short)
        and short not in words
        and "-" not in words
        and _CLAUSE.isdisjoint(words)
        and TOOL_WORDS["en"].isdisjoint((words[0], last))
    )
