"""Cutting a sentence that is too long for an engine, at the best place for a cut."""

import re
from collections.abc import Callable

#: Where to cut, best first. A group is punctuation that belongs to neither part.
_CUTS = (
    r"(?<=[a-z]{3}[.!?])() (?=[A-Z\"])",
    "(;) ",
    "(:) ",
    "( [-–—])[-–—]* ",
    "(,) (?=(?:and|but|or|so|which|while|whereas|although|because|where|with) )",
    "(,) ",
    "() (?=(?:and|but|that|which|who|because|when|after|before|in|for|with) )",
    r"()\s",
)


def split(text: str, fits: Callable[[str], bool], mark: str = "") -> list[tuple[str, str]]:
    """Parts that fit, or are one word, each with the punctuation that followed it."""
    if fits(text + mark) or not (cut := halves(text)):
        return [(text, mark)]
    return split(cut[0], fits, cut[1]) + split(cut[2], fits, mark)


def halves(text: str) -> tuple[str, str, str] | None:
    """The text before its best cut, the punctuation at the cut, and the text after it."""
    for margin in (len(text) // 5, 0):
        for pattern in _CUTS:
            cuts = re.compile(pattern).finditer(text, margin, len(text) - margin)
            if cut := min(cuts, key=lambda c: abs(2 * c.start() - len(text)), default=None):
                return text[: cut.start()], cut[1], text[cut.end() :]
    return None
