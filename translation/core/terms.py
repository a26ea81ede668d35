"""What each slot should become, and the words that ETOC and TT put there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from expansion.core.glossary import Term
from translation.core import english, style
from translation.core.checks import check_phrase
from translation.core.languages import Language, Phrase
from translation.core.slots import Form, Slot


@dataclass(frozen=True)
class Settings:
    language: Language
    style: str
    use_terms: bool
    #: The engine's template for placeholders.
    placeholder: str
    #: Whether a placeholder can tell the engine its gender.
    gendered: bool = False


def phrase_source(slot: Slot, settings: Settings) -> str | None:
    """The expansion, when ETOC must translate it out of context because no term is stored."""
    term = _stored(slot, settings)
    stored = term and (term.full or term.short)
    needed = slot.meaning and not stored and slot.kind != "words"
    return english.expansion_of(slot) if needed else None


def with_term(slot: Slot, settings: Settings, answers: Mapping[str, str]) -> Slot:
    language = settings.language
    term, source, refusal = _stored(slot, settings), phrase_source(slot, settings), ""
    if source:
        phrase = answers[source].strip(" .。")
        if faults := check_phrase(source, phrase, language):
            term, refusal = None, faults[0].message
        else:
            phrase = language.bare(phrase, proper=source[0].isupper())
            term = replace(term or Term(""), full=phrase, approved=False)
    # Where no meaning is printed, the guess is one more meaning that the engine may have found.
    others = [option.expansion for option in slot.reading.options]
    guess = [slot.reading.expansion] if slot.reading.expansion and not slot.meaning else []
    rivals = tuple(
        (other.text, rival)
        for other in guess + others
        if settings.use_terms and (rival := other.terms.get(language.code))
    )
    form = style.wanted_form(settings.style, slot, term) if term and not slot.ordinary else "full"
    # Latin letters take no plural ending in another script.
    if form == "short" and term and slot.plural and term.plural and term.short.isascii():
        form = form if language.latin else "full"
    stored = bool(term) and not source
    must_expand = settings.style == "full" or (settings.style == "first" and slot.first)
    named = slot.reading.basis == "defined" and slot.kind == "mention" and slot.proper
    borrowed = not stored or bool(named and term and not (term.short or term.approved))
    may_stay = language.latin and borrowed and not must_expand
    slot = replace(slot, term=term, stored=stored, form=form, rivals=rivals, refusal=refusal)
    return replace(
        slot,
        must_expand=must_expand and slot.kind != "words" and not slot.ordinary,
        may_stay=may_stay,
    )


def agreement(slot: Slot, settings: Settings) -> str:
    """What the engine should make a placeholder's neighbours agree with; empty if unknown."""
    stored = _stored(slot, settings) and not phrase_source(slot, settings)
    if not (settings.gendered and stored) or slot.modifier or slot.possessive:
        return ""
    gender = etoc_phrase(with_term(slot, settings, {}), settings.language).gender
    # Several things agree as one feminine does.
    return "f" if gender == "fp" else gender


def etoc_phrase(slot: Slot, language: Language) -> Phrase:
    """The term in the house style; without one, the abbreviation as it is."""
    if slot.term:
        return style.phrase(slot.form, slot, slot.term, language)
    if slot.kind not in ("definition", "long"):
        return Phrase(slot.written, link=slot.role.link, head_definite=not slot.role.indefinite)
    whole = english.expansion_of(slot)
    text = whole if slot.kind == "long" else f"{whole} ({slot.written})"
    return Phrase(text, link=slot.role.link, head_definite=not slot.role.indefinite)


def tt_phrase(slot: Slot, language: Language) -> Phrase:
    """The established short form, else the abbreviation in the language's script."""
    term = slot.term or Term("")
    if slot.kind in ("long", "words", "name"):
        return etoc_phrase(slot, language)
    short = term.short or language.transliterate(slot.name)
    if not term.short and short == slot.name:
        short = slot.written
    form: Form = "both" if slot.kind == "definition" and term.full else "short"
    return style.phrase(form, slot, replace(term, short=short), language)


def _stored(slot: Slot, settings: Settings) -> Term | None:
    expansion = slot.meaning
    return expansion.terms.get(settings.language.code) if expansion and settings.use_terms else None
