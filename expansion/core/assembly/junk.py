"""Tell a plausible pair from the junk that lists and a definition seen once can hold."""

import re
from collections import defaultdict
from collections.abc import Sequence

from expansion.core.glossary import HOUSEHOLD_NAME, Entry, Expansion, key
from expansion.core.mining.meanings import MINED
from expansion.core.text.words import TOOL_WORDS, tokenize
from expansion.core.variants import has_initials, signature

_ABBREVIATION = re.compile(r"(?=.*[A-Z].*[A-Z0-9]|\d.*[A-Z])[A-Za-z0-9][A-Za-z0-9&-]{0,8}[^\W_]")
_WORDING = re.compile(r"[^\W_](?:[\w'’&/,+–-]|\.(?! [a-z])| (?! ))+[\w+]")
_ROMAN = re.compile(r"I{2,3}|V?I{2,3}|X+I*|X+VI*|XI[VX]")
#: Words that show a clause, where a name or a term was expected.
_CLAUSE = frozenset({"is", "was", "are", "were", "which", "has", "had", "been", "but", "also"})
_MOST_WORDS = 12
#: A single word counts as an expansion only if it is long, like "tuberculosis".
_LONG_WORD = 10
#: Words that led up to a name and were taken for a part of it: "known as the", "including".
_LEAD_IN = re.compile(
    r"(?:including|called|named|namely|formerly|known|such|especially|using)\b"
    r"|[a-z]+ed (?:as|to|by|with|in|on|at|from|for) the\b|[A-Za-z]+ly,"
)
#: The start of a chemical formula, whose next bracket was taken for a short form: UO2(NO3)2.
_FORMULA = re.compile(r"\b(?:[A-Z][a-z]?\d?)+O\d\Z")
#: Uses of a wording for each definition, beyond which it is no name for the abbreviation.
_USES_OF_A_WORD, _USES_OF_A_MISFIT = 100, 20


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


def without_junk(entries: Sequence[Entry]) -> list[Entry]:
    """Drop the mined pairs that their counts, or the other entries, show to be accidents."""
    expansions = [entry.expansion for entry in entries]
    famous = {key(e.abbreviation) for e in expansions if e.popularity == HOUSEHOLD_NAME}
    # How often each wording is defined under an abbreviation that has its letters.
    proper: dict[str, int] = defaultdict(int)
    for e in expansions:
        if _has_the_letters(e):
            proper[signature(e.text)] += e.times_defined + (e.source != MINED)

    def is_junk(e: Expansion) -> bool:
        if _is_fragment(e):
            return True
        # US and UK stand near so many phrases that another meaning needs better evidence.
        if key(e.abbreviation) in famous:
            needed = 2 if has_initials(e.abbreviation, e.text) else 3
            if e.times_defined < needed:
                return True
        if not _has_the_letters(e):
            # A translated name (SAT, Tax Administration Service) has no better abbreviation.
            return (
                " " not in e.text
                or e.times_used > _USES_OF_A_MISFIT * e.times_defined
                or proper[signature(e.text)] > e.times_defined
            )
        # Any two words may have these two initials: "Polyot in Omsk" near a PO.
        return len(key(e.abbreviation)) == 2 and max(e.times_defined, e.times_used) == 1

    return [e for e in entries if e.expansion.source != MINED or not is_junk(e.expansion)]


def _is_fragment(expansion: Expansion) -> bool:
    """A piece of a sentence or a formula, a catalogue number, or a word of a longer name."""
    text = expansion.text
    return bool(
        _LEAD_IN.match(text)
        or re.match(r"\d+,|0\d", text)
        or (", the " in text and expansion.times_defined == 1)
        or (_FORMULA.fullmatch(expansion.abbreviation) and _FORMULA.search(text))
        or (text.isalpha() and expansion.times_used > _USES_OF_A_WORD * expansion.times_defined)
    )


def _has_the_letters(expansion: Expansion) -> bool:
    """In their order, or as initials in another language's order: DTU."""
    short, text = expansion.abbreviation, expansion.text
    initials = {word[0] for word in tokenize(text.lower())}
    # A chemical's name may open with positions: 4-dimethylaminopyridine.
    spelled = spells(short, text) or spells(short, re.sub(r"^\S{1,3}-", "", text))
    return spelled or all(c in initials for c in short.lower() if c.isalpha())
