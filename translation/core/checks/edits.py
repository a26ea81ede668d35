"""Checks on what a translator types. They need no engine, and do not judge the wording."""

from translation.core import english, languages
from translation.core.checks.catalogue import LOST_NUMBER, Problem
from translation.core.checks.mentions import term_problems
from translation.core.checks.values import arrived, lost_literals, lost_values
from translation.core.slots import find_slots
from translation.core.units import Unit
from translation.core.values import Value


def check_edit(unit: Unit, text: str, language_code: str) -> list[Problem]:
    """A lost number, address, variable or marker; a missing approved term; a forbidden one."""
    language, slots = languages.get(language_code), find_slots(unit)
    problems = lost_literals(unit.text, text)
    for value in lost_values(english.without_mentions(unit, slots), text, language):
        # A translator may convert a unit or word an amount freely, but its number must be there.
        bare = Value(value.span, value.text, value.numbers, scale=value.scale)
        problems += [LOST_NUMBER(value.text)] if not arrived(bare, text, language) else []
    for slot in slots:
        if slot.meaning and (term := slot.meaning.terms.get(language_code)):
            problems += term_problems(slot, term, text, language)
    return [*dict.fromkeys(problems)]
