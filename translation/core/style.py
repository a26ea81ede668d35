"""House style: which form of a term stands for a mention."""

from dataclasses import replace

from expansion.core.glossary import Term
from translation.core.languages import Phrase
from translation.core.slots import Form, Slot

NAMES = {
    "short": "The established short form, else the full form",
    "full": "Always the full form",
    "first": "Full form and abbreviation at first mention, then the short form",
}


def wanted_form(style: str, slot: Slot, term: Term) -> Form:
    if style == "full" or slot.kind == "long":
        return "full" if term.full else "short"
    introduced = slot.first and (style == "first" or _misleads(slot, term))
    if term.full and (slot.kind == "definition" or introduced):
        return "full" if term.short == term.full else "both"
    return "short" if term.short else "full"


def _misleads(slot: Slot, term: Term) -> bool:
    """Whether the short form is the English one, and better known in another meaning: ATM."""
    reading = slot.reading
    known = reading.expansion.popularity if reading.expansion else 0
    rivals = (option.expansion.popularity for option in reading.options)
    return term.short == slot.name and 0 < known < max(rivals, default=0)


def phrase(form: Form, slot: Slot, term: Term) -> Phrase:
    """The term in that form, in the mention's number."""
    proper = slot.proper and not term.plural
    plural = slot.plural
    gender = term.short_gender if form == "short" else term.gender
    if len(gender) == 1 and plural and (form == "short" or term.plural):
        gender += "p"
    made = Phrase(
        term.short,
        gender,
        proper and not plural,
        not slot.indefinite,
        modifier=slot.modifier,
        subject_gender=term.gender if slot.subject and not plural else "",
    )
    if form == "short":
        return made
    text = term.plural if plural and term.plural else term.full
    if form == "both":
        text += f" ({term.short or slot.name})"
    return replace(made, text=text, countable=bool(term.plural))
