"""Did each mention's meaning reach a translation, in a form that the house style allows?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from expansion.core.analysis import Span
from expansion.core.glossary import Term
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.results import Problem
from translation.core.slots import Slot
from translation.core.style import Form

#: "kept" is an abbreviation that stays or is transliterated, and may: it claims no meaning.
Verdict = Literal["right", "kept", "latin", "wrong", "missing"]


@dataclass(frozen=True)
class Target:
    """What a slot should become."""

    slot: Slot
    #: The stored term; else the engine's translation of the expansion; None with neither.
    term: Term | None
    stored: bool
    form: Form
    #: The style asks for the expansion even where the abbreviation could stay.
    must_expand: bool
    #: The other meanings in English, with their terms.
    rivals: tuple[tuple[str, Term], ...] = ()
    #: Why the engine's translation of the expansion was refused.
    refusal: Problem | None = None


@dataclass(frozen=True)
class Finding:
    """What became of a slot in one translation."""

    target: Target
    verdict: Verdict
    problems: tuple[Problem, ...] = ()
    #: The words that stand in the slot's place, when they are faulty and can be told.
    place: Span | None = None


def forms(term: Term) -> list[str]:
    return [form for form in (term.full, term.plural, term.short, *term.variants) if form]


def unknown_changed(name: str) -> Problem:
    return Problem("unknown_changed", f"{name} is unknown, so it should stay as it is.")


def examine(targets: Sequence[Target], text: str, language: Language) -> tuple[Finding, ...]:
    # Words that carry one mention's meaning are no evidence against another's.
    terms = {target.term for target in targets if target.term}
    claimed = [span for term in terms for span in _find(forms(term), text, language)]
    return tuple(_examine(target, targets, text, language, claimed) for target in targets)


def resembles(phrase: str, text: str, language: Language) -> bool:
    """Whether the text has most of the phrase's longer words, or its initials (OMS)."""
    content = [word for word, _ in words(phrase) if len(word) > 2] or [phrase]
    if sum(bool(language.find(word, text)) for word in content) > 0.6 * len(content):
        return True
    initials = "".join(fold(word)[0] for word in content if len(word) > 3).upper()
    return language.latin and len(initials) > 1 and bool(language.find(initials, text))


def _examine(
    target: Target, targets: Sequence[Target], text: str, language: Language, claimed: list[Span]
) -> Finding:
    slot, term, expansion = target.slot, target.term, target.slot.reading.expansion
    latin = _find([slot.name, slot.written], text, language, exact=True)
    if expansion is None:
        if latin:
            return Finding(target, "kept")
        return Finding(target, "missing", (unknown_changed(slot.name),))

    problems = _term_problems(target, text, language)
    own = _find(forms(term), text, language) if term else []
    if term and (own or (not target.stored and resembles(term.full, text, language))):
        fault = _style_fault(target, targets, text, language, latin)
        place = _only(_outside(latin, own)) or _only(own) if problems or fault else None
        return Finding(target, "right", (*problems, *fault), place)

    for english, rival in target.rivals:
        spans = _outside(_find(forms(rival), text, language), claimed + latin)
        if spans and not latin and not _same(text, spans[0], language.transliterate(slot.name)):
            message = f"{slot.name} came out as “{english}”, not “{expansion.text}”."
            return Finding(
                target, "wrong", (*problems, Problem("other_meaning", message)), _only(spans)
            )
    if latin and language.latin and not target.stored and not target.must_expand:
        return Finding(target, "kept")
    if latin:
        problem = Problem("left_in_english", f"{slot.name} is left as it is in English.")
        return Finding(target, "latin", (*problems, problem), _only(latin))
    if spelled := _find([language.transliterate(slot.name)], text, language):
        problem = Problem("transliterated", f"{slot.name} is only transliterated.")
        return Finding(target, "latin", (*problems, problem), _only(spelled))
    message = f"The meaning of {slot.name}, “{expansion.text}”, was not found in it."
    return Finding(target, "missing", (*problems, Problem("no_meaning", message)))


def _term_problems(target: Target, text: str, language: Language) -> list[Problem]:
    term, name = target.term, target.slot.name
    if term is None:
        return []
    problems = []
    present = _find([term.full, term.plural, term.short], text, language, exact=True)
    if term.approved and not present:
        message = f"It lacks the approved term for {name}, “{term.full or term.short}”."
        problems.append(Problem("approved_term", message, fatal=True))
    for form in term.forbidden:
        spans = language.find(form, text, exact=True)
        if any(not any(p.start <= s.start and s.end <= p.end for p in present) for s in spans):
            message = f"It has “{form}”, which is forbidden for {name}."
            problems.append(Problem("forbidden_term", message, fatal=True))
    return problems


def _style_fault(
    target: Target, targets: Sequence[Target], text: str, language: Language, latin: list[Span]
) -> list[Problem]:
    slot, term = target.slot, target.term
    assert term is not None
    full = _find([term.full, term.plural], text, language)
    short = _outside(_find([term.short], text, language), full) if term.short != term.full else full
    latin = _outside(latin, full + short)
    siblings = [other for other in targets if other.slot.name == slot.name]
    if slot.kind != "mention" and len(full) > len(siblings):
        return [Problem("twice", f"The full form of {slot.name} is printed twice.")]
    # Before a noun, a good translation often has an adjective, which no style forbids.
    reworded = not full and not short and (slot.modifier or not target.stored)
    introduced = slot.kind == "long" or any(other.form == "both" for other in siblings)
    fits: object
    if target.form == "short":
        fits = (short or reworded) and (introduced or not latin)
        wish = f"the short form of {slot.name}, “{term.short}”"
    elif target.form == "full":
        exact = target.must_expand and target.stored and not slot.modifier
        fits = (full or not exact) and (introduced or not (latin or (short and short != full)))
        wish = f"the full form of {slot.name}"
    else:
        abbreviated = short if term.short else latin
        spelled = full or not target.stored or (slot.kind == "definition" and not term.short)
        fits = (spelled and abbreviated) or (
            reworded and slot.modifier and not term.short and target.stored
        )
        wish = f"the full form of {slot.name} with its abbreviation"
    return [] if fits else [Problem("style", f"The house style asks for {wish}.")]


def _find(
    wanted: Iterable[str], text: str, language: Language, *, exact: bool = False
) -> list[Span]:
    """The places that have any of the forms; of two that overlap, the longer."""
    found = {span for form in wanted for span in language.find(form, text, exact=exact)}
    spans: list[Span] = []
    for span in sorted(found, key=lambda span: (span.start - span.end, span.start)):
        spans += _outside([span], spans)
    return spans


def _outside(spans: list[Span], others: list[Span]) -> list[Span]:
    return [s for s in spans if not any(s.start < o.end and o.start < s.end for o in others)]


def _only(spans: list[Span]) -> Span | None:
    return spans[0] if len(spans) == 1 else None


def _same(text: str, span: Span, form: str) -> bool:
    return fold(text[span.start : span.end]).endswith(fold(form))
