"""Putting phrases into a translation, each fitted to the words around it."""

import re
from collections.abc import Callable, Mapping

from expansion.core.analysis import Span
from translation.core.languages import Language, Phrase


def insert(
    output: str,
    edits: Mapping[Span, Phrase],
    language: Language,
    clean: Callable[[str], str],
    *,
    capital: bool,
) -> tuple[str, tuple[Span, ...], list[Span]]:
    """The new text, where the phrases are in it, and the places where one could not be fitted.

    `clean` is applied to the text between the places. `capital` asks for one at the start.
    """
    places: list[Span] = []
    for place in sorted(edits, key=lambda span: span.start):
        if not places or places[-1].end <= place.start:
            places.append(place)
    starts = [place.start for place in places] + [len(output)]
    text, gap = "", clean(output[: starts[0]]).lstrip()
    spans, misfits = [], []
    for place, following in zip(places, starts[1:], strict=True):
        # A null stands for the text so far, which must not change or its spans would be wrong.
        before, phrase = f"\0{gap}" if text else gap, edits[place]
        fitted, filled, gap = language.fit(before, phrase, clean(output[place.end : following]))
        if language.misfits(fitted if language.head_first else before, phrase):
            misfits.append(place)
        text += fitted.lstrip("\0")
        if text[-1:].isdigit():
            text += " "
        if capital and filled[:2].islower() and not re.search(r"\w", text):
            filled = filled[0].upper() + filled[1:]
        spans.append(Span(len(text), len(text) + len(filled)))
        text += filled
    return (
        (text + (gap.removeprefix(".") if text.endswith(".") else gap)).rstrip(),
        (*spans,),
        misfits,
    )
