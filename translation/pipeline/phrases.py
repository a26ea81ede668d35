"""The bold or linked stretches of a sentence, translated alone to find their place in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice

from translation.core.english import spell_out
from translation.core.translator import Translator
from translation.core.units import Unit

_ARTICLE = re.compile(r"^the ", re.IGNORECASE)


def translate(
    translator: Translator, wanted: Sequence[tuple[Unit, Sequence[str]]]
) -> list[dict[str, str]]:
    """For each sentence and its stretches, the translation of each stretch."""
    units = [_within(unit, phrase) for unit, phrases in wanted for phrase in phrases]
    texts = (outcome.translation for outcome in (translator.translate(units) if units else ()))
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


def _within(sentence: Unit, phrase: str) -> Unit:
    """The phrase as a sentence of its own, whose mentions mean what they do in the whole."""
    found = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", sentence.text)
    start = found.start() if found else sentence.text.find(phrase)
    readings = []
    for reading in sentence.readings:
        mention = reading.mention
        if 0 <= start <= mention.start < start + len(phrase):
            # Markup often ends before the `'s` of `UN's`.
            text = phrase[mention.start - start : mention.end - start]
            mention = replace(
                mention,
                start=mention.start - start,
                end=mention.start - start + len(text),
                text=text,
                possessive=mention.possessive and text == mention.text,
            )
            readings.append(replace(reading, mention=mention, definition=None))
    return Unit(0, len(phrase), phrase, tuple(readings))
