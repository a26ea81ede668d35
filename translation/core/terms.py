"""What each slot should become, and the words that ETOC and TT put there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from expansion.core.glossary import Term
from translation.core import english, style
from translation.core.checks import check_phrase
from translation.core.languages import Language, Phrase
from translation.core.slots import Form, Slot

#: The engine's translation of each source.
Answers = Mapping[str, str]


@dataclass(frozen=True)
class Settings:
    language: Language
    style: str
    use_terms: bool
    #: The engine's template for placeholders.
    placeholder: str


def phrase_source(slot: Slot, settings: Settings) -> str | None:
    """The expansion, when ETOC must translate it out of context because no term is stored."""
    term = _stored(slot, settings)
    stored = term and (term.full or term.short)
    return english.expansion_of(slot) if slot.reading.expansion and not stored else None


def with_term(slot: Slot, settings: Settings, answers: Answers) -> Slot:
    language = settings.language
    term, source, refusal = _stored(slot, settings), phrase_source(slot, settings), ""
    if source:
        phrase = answers[source].strip(" .。")
        if faults := check_phrase(source, phrase, language):
            term, refusal = None, faults[0].message
        else:
            phrase = language.bare(phrase, proper=source[0].isupper())
            term = replace(term or Term(""), full=phrase, approved=False)
    rivals = tuple(
        (option.expansion.text, rival)
        for option in slot.reading.options
        if settings.use_terms and (rival := option.expansion.terms.get(language.code))
    )
    form = style.wanted_form(settings.style, slot, term) if term else "full"
    stored = bool(term) and not source
    must_expand = settings.style == "full" or (settings.style == "first" and slot.first)
    named = slot.reading.basis == "defined" and slot.kind == "mention" and slot.proper
    borrowed = not stored or bool(named and term and not (term.short or term.approved))
    may_stay = language.latin and borrowed and not must_expand
    slot = replace(slot, term=term, stored=stored, form=form, rivals=rivals, refusal=refusal)
    return replace(slot, must_expand=must_expand, latin=language.latin, may_stay=may_stay)


def etoc_phrase(slot: Slot) -> Phrase:
    """The term in the house style; without one, the abbreviation as it is."""
    if slot.term:
        return style.phrase(slot.form, slot, slot.term)
    if slot.kind == "mention":
        return Phrase(slot.written)
    whole = english.expansion_of(slot)
    return Phrase(whole if slot.kind == "long" else f"{whole} ({slot.written})")


def tt_phrase(slot: Slot, language: Language) -> Phrase:
    """The established short form, else the abbreviation in the language's script."""
    term = slot.term or Term("")
    if slot.kind == "long":
        return etoc_phrase(slot)
    short = term.short or language.transliterate(slot.name)
    if not term.short and short == slot.name:
        short = slot.written
    form: Form = "both" if slot.kind == "definition" and term.full else "short"
    return style.phrase(form, slot, replace(term, short=short))


def _stored(slot: Slot, settings: Settings) -> Term | None:
    expansion = slot.reading.expansion
    return expansion.terms.get(settings.language.code) if expansion and settings.use_terms else None
