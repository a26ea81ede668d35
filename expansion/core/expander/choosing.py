"""A user's choices, laid over what the text's definitions and the ranker said."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from expansion.core.analysis import Analysis, Choice, Mention, Option, Reading
from expansion.core.glossary import Expansion, key

#: Gives the expansion for an abbreviation and a wording that no option has.
Entry = Callable[[str, str], Expansion]


def overrule(analysis: Analysis, choices: Iterable[Choice], entry: Entry) -> Analysis:
    """`Art.` and `ART` have one key, but a choice for the one leaves the other alone."""
    ordinary, others = (
        {_spelling(reading.mention.abbreviation) for reading in readings}
        for readings in (analysis.ordinary, analysis.readings)
    )
    for_ordinary, for_others = [], []
    for choice in choices:
        name = _spelling(choice.abbreviation)
        if name in ordinary or choice.start is not None:
            for_ordinary.append(choice)
        if name in others or name not in ordinary or choice.start is not None:
            for_others.append(choice)
    readings, dismissed = _decided(analysis.readings, for_others, entry)
    quiet, dismissed_too = _decided(analysis.ordinary, for_ordinary, entry)
    everything = (*analysis.dismissed, *dismissed, *dismissed_too)
    return replace(analysis, readings=readings, ordinary=quiet, dismissed=everything)


def _spelling(abbreviation: str) -> str:
    bare = abbreviation.replace(".", "")
    return bare.lower() if bare.istitle() else bare


def _decided(
    readings: Sequence[Reading], choices: Iterable[Choice], entry: Entry
) -> tuple[tuple[Reading, ...], list[Mention]]:
    """The readings that remain, and the mentions that are said to be no abbreviation."""
    decided = {(key(choice.abbreviation), choice.start): choice for choice in choices}
    kept, dismissed = [], []
    for reading in readings:
        mention, options = reading.mention, reading.options
        name = key(mention.abbreviation)
        choice = decided.get((name, mention.start)) or decided.get((name, None))
        if choice and choice.expansion is None:
            dismissed.append(mention)
        elif choice and (wording := choice.expansion):
            listed = (option.expansion for option in options if option.expansion.text == wording)
            chosen = next(listed, None) or entry(mention.abbreviation, wording)
            if all(option.expansion.text != chosen.text for option in options):
                options = (Option(chosen, 1.0), *options)
            kept.append(
                replace(reading, expansion=chosen, confidence=1.0, basis="chosen", options=options)
            )
        else:
            kept.append(reading)
    return tuple(kept), dismissed
