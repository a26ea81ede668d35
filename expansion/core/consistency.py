"""A copy editor's report on how a document uses its abbreviations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from more_itertools import map_reduce, unique_everseen

from expansion.core.analysis import Analysis, Definition, Reading
from expansion.core.glossary import HOUSEHOLD_NAME, key
from expansion.core.variants import same_meaning


@dataclass(frozen=True)
class Remark:
    #: A name for programs, such as "undefined".
    kind: str
    abbreviation: str
    message: str
    #: The offsets of the places that it is about, in the English text.
    places: tuple[int, ...]


@dataclass(frozen=True)
class Use:
    """One occurrence of an abbreviation, outside the document's list."""

    start: int
    #: As it is written, without a plural or possessive ending.
    spelling: str
    #: The words that it is defined as here; empty where it is only used.
    defined_as: str = ""


def review(analysis: Analysis) -> list[Remark]:
    """The remarks on an English text, in the order of their first places."""
    listed = map_reduce(analysis.listed, lambda row: key(row.abbreviation))
    written = (reading for reading in analysis.readings if not reading.mention.spelled_out)
    groups = map_reduce(written, lambda reading: key(reading.mention.abbreviation))
    remarks: list[Remark] = []
    for name, readings in groups.items():
        short, uses = readings[0].mention.abbreviation, list(map(_use, readings))
        rows, household = listed.get(name, []), is_household(readings)
        remarks += review_uses(short, uses, rows, household=household)
        if listed and not rows and not household:
            message = f"{short} is missing from the list of abbreviations."
            remarks.append(Remark("missing_from_list", short, message, (uses[0].start,)))
    used = groups.keys() | {key(reading.mention.abbreviation) for reading in analysis.ordinary}
    for row in (rows[0] for name, rows in listed.items() if name not in used):
        message = f"{row.abbreviation} is in the list of abbreviations, but is never used."
        remarks.append(Remark("unused_in_list", row.abbreviation, message, (row.short.start,)))
    return sorted(remarks, key=lambda remark: remark.places[0])


def is_household(readings: Iterable[Reading]) -> bool:
    """Whether every reader knows it, as with UN or TV, so that it needs no definition."""
    return all(r.expansion and r.expansion.popularity >= HOUSEHOLD_NAME for r in readings)


def _use(reading: Reading) -> Use:
    mention, definition = reading.mention, reading.definition
    spelling = mention.text
    for ending in ("'s", "’s", "'", "’") * mention.possessive + ("s", "S") * mention.plural:
        spelling = spelling.removesuffix(ending)
    # Initials that only match some earlier words are a guess, not a definition that a reader sees.
    stated = definition and definition.whole != definition.long
    own = definition and stated and definition.short.start < mention.end
    return Use(
        mention.start,
        spelling.rstrip("'’"),
        definition.expansion if definition and own and mention.start < definition.short.end else "",
    )


def review_uses(
    short: str, uses: Sequence[Use], rows: Sequence[Definition], *, household: bool
) -> Iterator[Remark]:
    """For one abbreviation, in either language. `rows` are its rows in the document's list."""

    def remark(kind: str, message: str, about: Iterable[Use]) -> Remark:
        return Remark(kind, short, f"{short} {message}", tuple(use.start for use in about))

    defining = [use for use in uses if use.defined_as]
    in_list = [Use(row.short.start, short, row.expansion) for row in rows]
    definitions = sorted([*defining, *in_list], key=lambda use: use.start)
    early = [use for use in uses if defining and use.start < definitions[0].start]
    if not definitions and not household:
        yield remark("undefined", "is used but never defined.", uses)
    if early and not household:
        yield remark("defined_late", "is used before it is defined.", [*early, definitions[0]])
    if len(ways := _distinct(definitions)) > 1:
        wordings = " and as ".join(f"“{use.defined_as}”" for use in ways)
        yield remark("defined_differently", f"is defined as {wordings}.", ways)
    elif len(again := max(defining, in_list, key=len)) > 1:
        yield remark("defined_twice", f"is defined {len(again)} times.", again)
    if defining and len(defining) == len(uses):
        yield remark("unused", "is defined but never used again.", defining)
    # The last dot of `U.N.` may be missing, or may be the full stop.
    spellings = list(unique_everseen(uses, lambda use: use.spelling.removesuffix(".")))
    if len(spellings) > 1:
        forms = ", ".join(use.spelling for use in spellings)
        yield remark("spelling", f"is spelt in {len(spellings)} ways: {forms}", spellings)


def _distinct(definitions: Sequence[Use]) -> list[Use]:
    ways: list[Use] = []
    for use in definitions:
        if not any(same_meaning(use.defined_as, way.defined_as) for way in ways):
            ways.append(use)
    return ways
