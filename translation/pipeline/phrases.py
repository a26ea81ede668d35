"""The bold or linked stretches of a sentence, translated alone to find their place in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from translation.core.translator import Translator
from translation.core.units import Unit


def translate(
    translator: Translator, wanted: Sequence[tuple[Unit, Sequence[str]]]
) -> list[dict[str, str]]:
    """For each sentence and its stretches, the translation of each stretch."""
    units = [_within(unit, phrase) for unit, phrases in wanted for phrase in phrases]
    texts = (outcome.translation for outcome in (translator.translate(units) if units else ()))
    return [dict(zip(phrases, islice(texts, len(phrases)), strict=True)) for _, phrases in wanted]


def _within(sentence: Unit, phrase: str) -> Unit:
    """The phrase as a sentence of its own, whose mentions mean what they do in the whole."""
    start = sentence.text.find(phrase)
    readings = tuple(
        replace(r, mention=replace(m, start=m.start - start, end=m.end - start), definition=None)
        for r in sentence.readings
        if 0 <= start <= (m := r.mention).start and m.end <= start + len(phrase)
    )
    return Unit(0, len(phrase), phrase, readings)
