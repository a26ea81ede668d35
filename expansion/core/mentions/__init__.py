"""Finding the abbreviations that a text uses."""

import re
from collections.abc import Sequence

from expansion.core.analysis import Definition, Mention
from expansion.core.glossary import Glossary

_TOKEN = re.compile(r"\b((?:[^\W\d_]\.){2,}|\w+?(?:&\w+?)?)(?:((?<=[A-Z])s)?(['’]s)?(?![\w&]))")


def find_mentions(
    text: str, glossary: Glossary, definitions: Sequence[Definition] = ()
) -> list[Mention]:
    """The mentions in a text, in order and not overlapping."""
    return [_mention(m) for m in _TOKEN.finditer(text) if sum(map(str.isupper, m[1])) > 1]


def mention_at(text: str, start: int) -> Mention | None:
    """The token at an offset, taken as a mention whatever its case."""
    match = _TOKEN.match(text, start)
    return _mention(match) if match else None


def _mention(match: re.Match[str]) -> Mention:
    abbreviation = match[1].replace(".", "")
    return Mention(*match.span(), match[0], abbreviation, bool(match[2]), bool(match[3]))
