"""What each slot should become, and the words that ETOC and TT put there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from expansion.core.glossary import Term
from translation.core import english, style
from translation.core.checks import check_phrase
from translation.core.languages import Language, Phrase
from translation.core.results import Problem
from translation.core.slots import Slot

#: The engine's translation of each source.
Answers = Mapping[str, str]


@dataclass(frozen=True)
class Settings:
    language: Language
    style: str
    use_terms: bool
    #: The engine's template for placeholders.
    placeholder: str


@dataclass(frozen=True)
class Target:
    slot: Slot
    #: The stored term; else the engine's translation of the expansion; None with neither.
    term: Term | None
    stored: bool
    form: style.Form
    #: The style asks for the full form in so many words.
    must_expand: bool
    #: The language is written in Latin letters.
    latin: bool
    #: Such languages borrow an abbreviation that has no term, or that the text gives to a name.
    may_stay: bool
    #: The other meanings in English, with their terms.
    rivals: tuple[tuple[str, Term], ...] = ()
    #: Why the engine's translation of the expansion was refused.
    refusal: Problem | None = None


def phrase_source(slot: Slot, settings: Settings) -> str | None:
    """The expansion, when ETOC must translate it out of context because no term is stored."""
    term = _stored(slot, settings)
    stored = term and (term.full or term.short)
    return english.expansion_of(slot) if slot.reading.expansion and not stored else None


def make_target(slot: Slot, settings: Settings, answers: Answers) -> Target:
    language = settings.language
    term, source, refusal = _stored(slot, settings), phrase_source(slot, settings), None
    if source:
        phrase = answers[source].strip(" .。")
        if faults := check_phrase(source, phrase, language):
            message = f"The translation of “{source}” was not used. {faults[0].message}"
            term, refusal = None, Problem(faults[0].code, message)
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
    return Target(slot, term, stored, form, must_expand, language.latin, may_stay, rivals, refusal)


def etoc_phrase(target: Target) -> Phrase:
    """The term in the house style; without one, the abbreviation as it is."""
    slot = target.slot
    if target.term:
        return style.phrase(target.form, slot, target.term)
    if slot.kind == "mention":
        return Phrase(slot.written)
    whole = english.expansion_of(slot)
    return Phrase(whole if slot.kind == "long" else f"{whole} ({slot.written})")


def tt_phrase(target: Target, language: Language) -> Phrase:
    """The established short form, else the abbreviation in the language's script."""
    slot, term = target.slot, target.term or Term("")
    if slot.kind == "long":
        return etoc_phrase(target)
    short = term.short or language.transliterate(slot.name)
    if not term.short and short == slot.name:
        short = slot.written
    form: style.Form = "both" if slot.kind == "definition" and term.full else "short"
    return style.phrase(form, slot, replace(term, short=short))


def _stored(slot: Slot, settings: Settings) -> Term | None:
    expansion = slot.reading.expansion
    return expansion.terms.get(settings.language.code) if expansion and settings.use_terms else None
