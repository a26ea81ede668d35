"""Telling whether two texts are versions of one another."""

import re
import zlib
from collections.abc import Collection

SAMPLES = 64


def _runs(text: str, size: int) -> list[str]:
    words = re.findall(r"\w+", text.casefold())
    return [" ".join(words[n : n + size]) for n in range(max(len(words) - size + 1, 1))]


def are_versions(one: str, other: str) -> bool:
    """Whether much of the shorter text is in the longer one, as after an edit."""
    first, second = (set(_runs(text, 2)) for text in (one, other))
    return len(first & second) >= 0.4 * min(len(first), len(second))


def checksums(text: str) -> set[int]:
    """One for each run of three words."""
    return {zlib.crc32(run.encode()) for run in _runs(text, 3)}


def sketch(text: str) -> list[int]:
    """A fair sample of the checksums: enough to know the text by, too little to read it."""
    return sorted(checksums(text))[:SAMPLES]


def holds(whole: set[int], part: Collection[int]) -> bool:
    """Whether the text with these checksums has at least half of the text with that sketch."""
    return 2 * len(whole.intersection(part)) >= len(part) > 0
