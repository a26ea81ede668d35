"""Finding the places where a text spells an abbreviation out."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace

from expansion.core.analysis import Definition, Span
from expansion.core.text.cleaning import Edit, Edited, typesetting
from expansion.core.text.definitions.brackets import bracketed_definitions
from expansion.core.text.definitions.capitals import Capitals
from expansion.core.text.definitions.initials import implied_definition
from expansion.core.text.definitions.lists import listed_definitions
from expansion.core.text.definitions.prose import cued_definitions, stated_definition
from expansion.core.text.definitions.short_forms import ShortForm, short_form

__all__ = ["find_definitions"]

_IN_COMPOUND = re.compile(r"-[A-Z]|[(+]|-(?:alpha|beta|gamma)")
#: A text that defines a short form without brackets does so at one of its first uses.
_FIRST_USES = 3
_BRACKETED = re.compile(r"\((?<=[\d\])¹²³⁰-⁹*†]\s\()[\"“]?[^\W\d][^\s()]{1,12}[),;]|\((?<=\]\()")
#: A numbered or an author-and-year citation, or a note's mark, at the end of a name.
_CITATION = re.compile(
    r"""(?: \s?\[(?:\d[\d,;\s–-]{0,30}|X\d+X|\^\w{1,10})\],?
      | \s[(\[][A-Z][^()\[\]]{0,80}[\s,](?:19|20)\d\d[a-z]?[)\]]
      | (?<=[a-z]{3})[¹²³⁰-⁹,†]{1,7}
    ){1,5}(?=\s?\Z)""",
    re.VERBOSE,
)


def find_definitions(text: str) -> list[Definition]:
    """The definitions in a text, in order.

    Where a name and its initials stand apart, the definition's `whole` is just the name.
    """
    clean = Edited(text, [*typesetting(text), *_citations(text)])
    found = _in_clean_text(clean.text)
    if clean.text == text:
        return found
    moved = clean.original
    return [
        replace(d, short=moved(d.short), long=moved(d.long), whole=moved(d.whole)) for d in found
    ]


def _citations(text: str) -> Iterator[Edit]:
    """The edits that remove the `[12]` of `Rural Access Score [12] (RAS)`."""
    for bracket in _BRACKETED.finditer(text):
        if citation := _CITATION.search(text, max(0, bracket.start() - 120), bracket.start()):
            yield Edit(*citation.span(), "")


def _in_clean_text(text: str) -> list[Definition]:
    listed = {d.short.start: d for d in listed_definitions(text)}
    found = {d.short.start: d for d in (*cued_definitions(text), *bracketed_definitions(text))}
    found |= listed
    defined = {definition.abbreviation for definition in found.values()}
    first_uses: dict[str, tuple[ShortForm, Span]] = {}
    capitals = Capitals(text)
    for short, span in _uses(text, capitals, defined):
        if definition := stated_definition(text, short, span):
            found[span.start] = definition
            defined.add(short.abbreviation)
        elif not _IN_COMPOUND.match(text, span.end) and text[span.start - 1 : span.start] != "-":
            first_uses.setdefault(text[span.start : span.end], (short, span))
    definitions = list(found.values())
    taken = {definition.long.start for definition in definitions}
    for short, span in first_uses.values():
        if short.abbreviation not in defined:
            implied = implied_definition(text, short, span, capitals)
            if implied and implied.long.start not in taken:
                definitions.append(implied)
    return sorted(definitions, key=lambda d: (d.whole.start, d.short.start))


def _uses(
    text: str, capitals: Capitals, defined: Container[str]
) -> Iterator[tuple[ShortForm, Span]]:
    """The first uses of each short form with two capitals that is not yet defined."""
    counts: dict[str, int] = {}
    for cluster in capitals.clusters():
        start, end = cluster.span()
        written = text[start:end]
        counts[written] = count = counts.get(written, 0) + 1
        if count > _FIRST_USES or written in defined or text[end : end + 1].isalpha():
            continue
        while start and cluster.start() - start < 3 and text[start - 1].isalnum():
            start -= 1
        if text[start - 1 : start].isalnum():
            continue
        short = short_form(text[start:end])
        if short and short.abbreviation not in defined:
            yield short, Span(start, end)
