"""The bold or linked stretches of a sentence, translated alone to find their place in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice

from expansion.core.analysis import Reading, Span
from translation.core.english import spell_out
from translation.core.translator import Translator
from translation.core.units import Unit

_ARTICLE = re.compile(r"^the ", re.IGNORECASE)


def translate(
    translator: Translator, wanted: Sequence[tuple[Unit, Sequence[str]]]
) -> list[dict[str, str]]:
    """For each sentence and its stretches, the translation of each stretch."""
    units = [_alone(unit, phrase) for unit, phrases in wanted for phrase in phrases]
    outcomes = translator.translate(units, all_methods=False) if units else ()
    texts = (outcome.translation for outcome in outcomes)
    return [dict(zip(phrases, islice(texts, len(phrases)), strict=True)) for _, phrases in wanted]


def spelled_out(unit: Unit, stretches: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The sentence with its abbreviations spelled out, and the same for each of its stretches."""
    spelled = {}
    for phrase in stretches:
        text = spell_out(_within(unit, phrase))
        # An article that the expansion brings with it lies outside the link.
        spelled[phrase] = text if _ARTICLE.match(phrase) else _ARTICLE.sub("", text)
    return _with_capitals(unit.text, spell_out(unit)), spelled


def _with_capitals(source: str, spelled: str) -> str:
    """A line in capitals is lowered for the engine's sake. A reader gets it back in capitals."""
    before, after = (re.split(r"(\W+)", text) for text in (source, spelled))
    if sum(map(str.isupper, before)) <= sum(map(str.islower, before)):
        return spelled
    matcher = SequenceMatcher(None, [w.lower() for w in before], [w.lower() for w in after])
    kept = {
        b + n: before[a + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    if not any(word.isupper() and len(word) > 1 for word in kept.values()):
        return spelled
    if all(after[n] == word for n, word in kept.items()):
        return spelled
    return "".join(kept.get(n, word.upper()) for n, word in enumerate(after))


def _alone(sentence: Unit, phrase: str) -> Unit:
    """The long form in a definition becomes its abbreviation's term, so that is what to find."""
    for reading in sentence.readings:
        if (known := reading.definition) and sentence.text[
            known.long.start : known.long.end
        ] == phrase:
            return replace(_within(sentence, reading.mention.text), first=())
    return _within(sentence, phrase)


def _within(sentence: Unit, phrase: str) -> Unit:
    """The phrase as a sentence of its own, whose mentions are treated as they are in the whole."""
    found = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", sentence.text)
    start = found.start() if found else sentence.text.find(phrase)
    end = start + len(phrase)

    def moved(span: Span) -> Span:
        return Span(span.start - start, span.end - start)

    def inside(readings: Iterable[Reading]) -> Iterator[Reading]:
        for reading in readings:
            mention, known = reading.mention, reading.definition
            if not 0 <= start <= mention.start < end:
                continue
            # Markup often ends before the `'s` of `UN's`.
            text = sentence.text[mention.start : min(mention.end, end)]
            own = replace(
                mention,
                start=mention.start - start,
                end=mention.start - start + len(text),
                text=text,
                possessive=mention.possessive and text == mention.text,
            )
            definition = None
            if known and start <= known.whole.start and known.whole.end <= end:
                short, long, whole = map(moved, (known.short, known.long, known.whole))
                definition = replace(known, short=short, long=long, whole=whole)
            yield replace(reading, mention=own, definition=definition)

    def offsets(starts: Iterable[int]) -> tuple[int, ...]:
        return tuple(offset - start for offset in starts if start <= offset < end)

    return Unit(
        0,
        len(phrase),
        phrase,
        tuple(inside(sentence.readings)),
        offsets(sentence.first),
        offsets(sentence.repeated),
        tuple(inside(sentence.ordinary)),
    )
