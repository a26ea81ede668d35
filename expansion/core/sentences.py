"""Where sentences begin and end."""

import re

from expansion.core.analysis import Span

_END = re.compile(r"(?<!\.[A-Z])[.!?][\"'”’)]?(?=\s+[^a-z\s])|\n")


def split_sentences(text: str) -> list[Span]:
    """The sentences of a text: trimmed, in order, and covering all that is not white space."""
    spans = []
    start = 0
    for end in [*(match.end() for match in _END.finditer(text)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            spans.append(Span(end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans
