"""The formulas of Roche and Prince (2007), numbered as in the paper."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import prod
from typing import Protocol

Measure = Callable[[int, Sequence[int]], float]


class PageCounts(Protocol):
    def nb(self, phrases: Collection[Sequence[str]], context: Collection[str]) -> int:
        """How many pages hold all the phrases, each as a string, and all the context's words."""


def dice(together: int, apart: Sequence[int]) -> float:
    """Formulas 11 and 12."""
    return len(apart) * together / sum(apart)


def mutual_information(together: int, apart: Sequence[int]) -> float:
    """Formula 13."""
    return together / prod(apart)


def cubic_mutual_information(together: int, apart: Sequence[int]) -> float:
    """Formula 14."""
    return together**3 / prod(apart)


MEASURES: Mapping[str, Measure] = {
    "mi": mutual_information,
    "mi3": cubic_mutual_information,
    "dice": dice,
}


def phrases(expansion: Sequence[str], abbreviation: Sequence[str]) -> list[Sequence[str]]:
    """What a page must hold to count for an expansion.

    The formulas need two words: one alone would score 1 or more on any page, and always win. So
    the abbreviation stands in as the second, anywhere on the page.
    """
    return [expansion] if len(expansion) > 1 else [expansion, abbreviation]


def acrodef(
    measure: Measure,
    pages: PageCounts,
    sought: Collection[Sequence[str]],
    context: Collection[str],
    tool_words: Collection[str],
) -> float:
    """An expansion's score, 0 if no page holds it. Without a context, this is BasicAcroDef."""
    together = pages.nb(sought, context)
    if not together:
        return 0.0
    words = [word for phrase in sought for word in phrase]
    significant = [word for word in words if word not in tool_words] or words
    return measure(together, [pages.nb([[word]], context) for word in significant])
