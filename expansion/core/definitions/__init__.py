"""Finding the places where a text spells an abbreviation out."""

import re

from expansion.core.analysis import Definition, Span
from expansion.core.definitions.brackets import bracketed_definitions
from expansion.core.definitions.initials import implied_definitions
from expansion.core.definitions.prose import cued_definitions, stated_definition
from expansion.core.definitions.short_forms import ShortForm, short_form

__all__ = ["find_definitions"]

_CAPITALS = re.compile(r"[A-Z](?:(?:\.[A-Z])++\.|[a-z]{0,2}+[&\d]?+[A-Z]\w*+(?:-\d++\b)?)")
_IN_COMPOUND = re.compile(r"-[A-Z]|[(+]|-(?:alpha|beta|gamma)")


def find_definitions(text: str) -> list[Definition]:
    """The definitions in a text, in order.

    Where a name and its initials stand apart, the definition's `whole` is just the name.
    """
    found = {d.short.start: d for d in (*cued_definitions(text), *bracketed_definitions(text))}
    defined = {definition.abbreviation for definition in found.values()}
    first_uses: dict[str, tuple[ShortForm, Span]] = {}
    for match in _CAPITALS.finditer(text):
        start, end = match.span()
        while start and match.start() - start < 3 and text[start - 1].isalnum():
            start -= 1
        short = short_form(text[start:end])
        if short is None or short.abbreviation in defined or text[start - 1 : start].isalnum():
            continue
        span = Span(start, end)
        if definition := stated_definition(text, short, span):
            found[start] = definition
            defined.add(short.abbreviation)
        elif not _IN_COMPOUND.match(text, end) and text[start - 1 : start] != "-":
            first_uses.setdefault(text[start:end], (short, span))
    undefined = [use for use in first_uses.values() if use[0].abbreviation not in defined]
    taken = {definition.long.start for definition in found.values()}
    implied = (d for d in implied_definitions(text, undefined) if d.long.start not in taken)
    return sorted([*found.values(), *implied], key=lambda d: (d.whole.start, d.short.start))
