"""A copy editor's report on the abbreviations in a translation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from expansion.core.analysis import Definition, Reading
from expansion.core.consistency import Remark, Use, is_household, review_uses
from expansion.core.glossary import Term, key
from translation.core.languages import Language
from translation.core.units import Unit

OTHER_WORDS = "other words"
#: Where a translation has its mention: the offset in the English, the reading, and the sentence.
Place = tuple[int, Reading, str]


def review(
    sentences: Iterable[tuple[Unit, str]], listed: Sequence[Definition], language: Language
) -> list[Remark]:
    """For sentences with their translations. `listed` is the document's own list."""
    groups: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for unit, text in sentences:
        firsts = {_meaning(reading): reading for reading in reversed(unit.readings)}
        for meaning, reading in firsts.items() if text else ():
            groups[meaning].append((unit.start + reading.mention.start, reading, text))
    remarks: list[Remark] = []
    for (name, _), places in groups.items():
        readings = [reading for _, reading, _ in places]
        short = readings[0].mention.abbreviation
        remarks += _rendered_differently(short, places, language)
        if uses := list(_uses(places, language)):
            found = review_uses(short, uses, (), household=is_household(readings))
            in_list = any(key(row.abbreviation) == name for row in listed)
            remarks += (
                r for r in found if not (in_list and r.kind in ("undefined", "defined_late"))
            )
    return sorted(remarks, key=lambda remark: remark.places[0])


def _meaning(reading: Reading) -> tuple[str, str]:
    return key(reading.mention.abbreviation), reading.expansion.text if reading.expansion else ""


def _term(reading: Reading, language: Language) -> Term:
    return (reading.expansion and reading.expansion.terms.get(language.code)) or Term("")


def _uses(places: Sequence[Place], language: Language) -> Iterator[Use]:
    """Where the translation has the abbreviation itself. In brackets, it is being defined."""
    for start, reading, text in places:
        term, written = _term(reading, language), reading.mention.abbreviation
        # A loan word such as اليونسكو is a name in its own right, and needs no definition.
        forms = {written, term.short if term.short.isupper() else written}
        for span in (s for form in forms for s in language.find(form, text, exact=True)):
            bracketed = re.search(r"[(\[]\W?$", text[: span.start][-2:])
            explained = bracketed or language.find(term.full, text)
            meaning = reading.expansion.text if reading.expansion else written
            spelling = text[span.start : span.end].removesuffix("s")
            yield Use(start, spelling, meaning if explained else "")


def _rendered_differently(
    short: str, places: Sequence[Place], language: Language
) -> Iterator[Remark]:
    ways: dict[str, list[int]] = defaultdict(list)
    introduced = False
    for start, reading, text in places:
        way = _rendering(reading, text, language)
        has_letters = bool(language.find(short, text, exact=True))
        # After "full form (ABC)", the letters alone are the same rendering.
        if way and not (introduced and way == f"“{short}”"):
            ways[way].append(start)
        introduced |= has_letters and way != f"“{short}”"
    if len(ways) > 1:
        listing = ", ".join(f"{way} ({len(starts)}×)" for way, starts in ways.items())
        rarest_first = sorted(ways.values(), key=len)
        message = f"{short} is rendered in {len(ways)} ways: {listing}."
        yield Remark(
            "rendering", short, message, tuple(n for starts in rarest_first for n in starts)
        )


def _rendering(reading: Reading, text: str, language: Language) -> str:
    """Empty for an adjective such as الأمريكي, which grammar may ask for anywhere."""
    term, short = _term(reading, language), reading.mention.abbreviation
    if any(language.find(form, text) for form in (term.full, term.plural, term.short)):
        return f"“{term.full or term.short}”"
    for form in (*term.variants, *term.forbidden):
        if language.find(form, text):
            return "" if " " in term.full and " " not in form else f"“{form}”"
    # Without a term, only the English beside it shows that the letters come with their words.
    defining = reading.definition or reading.mention.spelled_out
    for form in () if defining else (short, language.transliterate(short)):
        if language.find(form, text, exact=True):
            return f"“{form}”"
    return OTHER_WORDS
