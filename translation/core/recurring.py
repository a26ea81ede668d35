"""Recognising a sentence that was translated before."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from expansion.core.glossary import key
from expansion.core.variants import same_meaning
from translation.core.literals import MARKER
from translation.core.marks import Mark

#: By an abbreviation's key, its expansions in the order of its mentions.
Meanings = Mapping[str, list[str]]


def single_spaced(text: str) -> str:
    """On one line. No-break spaces stay, as French needs them."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def _numbers(source: str) -> dict[str, str]:
    return {old: f"[X{n}X]" for n, old in enumerate(dict.fromkeys(MARKER.findall(source)), 1)}


def renumbered(text: str, source: str) -> str:
    """With single spaces, and its tags numbered from 1 wherever the source stood in its file."""
    numbers = _numbers(source)
    text = MARKER.sub(lambda marker: numbers.get(marker[0], marker[0]), text)
    return unicodedata.normalize("NFC", single_spaced(text))


def for_source(target: str, source: str) -> str:
    """A remembered translation with this source's tags. One that the source lacks is left out."""
    own = {new: old for old, new in _numbers(source).items()}
    return single_spaced(MARKER.sub(lambda marker: own.get(marker[0], ""), target))


def digest(source: str) -> str:
    plain = " ".join(renumbered(source, source).split()).translate(str.maketrans("’‘“”", "''\"\""))
    return hashlib.blake2b(plain.encode(), digest_size=16).hexdigest()


def meanings_of(marks: Iterable[Mark]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for mark in marks:
        if mark.expansion and mark.is_abbreviation:
            found.setdefault(key(mark.abbreviation), []).append(mark.expansion)
    return found


def changed_meaning(then: Meanings, now: Meanings) -> str:
    """Which abbreviation meant something else, in words; empty if none did."""
    for short in then.keys() & now.keys():
        for old, new in zip(then[short], now[short], strict=False):
            if not same_meaning(old, new):
                return f"There {short} meant “{old}”."
    return ""
