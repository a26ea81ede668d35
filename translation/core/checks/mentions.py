"""Did each mention's meaning reach a translation, in a form that the house style allows?"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from expansion.core.analysis import Span
from expansion.core.glossary import Term
from translation.core.checks import catalogue
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.results import Method, Problem
from translation.core.slots import Slot

#: "kept" is an abbreviation that stays, and may. "latin" is one that stays or is only
#: transliterated, where readers expect a term. Neither claims a meaning.
Verdict = Literal["right", "kept", "latin", "wrong", "missing"]

#: The share of a term's words that shows it. Two of three would take the WTO for the WHO, unless
#: the engine was given the expansion and had only to word it.
_MOST, _OVER_HALF = 0.7, 0.55
_CAPITALS = re.compile(r"(?<![A-Za-zÀ-ÿ\d-])[A-ZÉ]{2,}(?![A-Za-zÀ-ÿ\d-])")
_HOUR = re.compile(r"\b(\d\d?)(?:[:.]\d\d)? ?$")


@dataclass(frozen=True)
class Finding:
    """What became of a slot in one translation."""

    slot: Slot
    verdict: Verdict
    problems: tuple[Problem, ...] = ()
    #: The faulty words that stand in the slot's place, when they can be told.
    place: Span | None = None


def forms(term: Term) -> list[str]:
    return [form for form in (term.full, term.plural, term.short, *term.variants) if form]


def resembles(phrase: str, text: str, language: Language, share: float = _MOST) -> bool:
    """Whether the text has that share of the phrase's longer words, or its initials (OMS)."""
    content = [word for word, _ in words(phrase) if len(word) > 2] or [phrase]
    if sum(bool(language.find(word, text)) for word in content) >= share * len(content):
        return True
    initials = "".join(fold(word)[0] for word in content if len(word) > 3).upper()
    # ONU, for Nations unies, has a letter more.
    spelled = re.compile(f".?{re.escape(initials)}")
    return (
        len(initials) > 1
        and language.latin
        and any(map(spelled.fullmatch, _CAPITALS.findall(text)))
    )


class Examiner:
    """Looks for a sentence's mentions in one translation of it."""

    def __init__(self, english: str, slots: Sequence[Slot], text: str, language: Language):
        self._english = english
        self._slots = slots
        self._text = text
        self._language = language
        # Words that carry one mention's meaning are no evidence against another's.
        self._claimed = self._find(f for t in slots if t.term for f in forms(t.term))

    def findings(self, plan: Sequence[Method]) -> tuple[Finding, ...]:
        """`plan` has the method by which each slot was treated."""
        found = [self._examine(*each) for each in zip(self._slots, plan, strict=True)]
        # A lone abbreviation that is not the English text's is what the engine made of a lone loss.
        lost = [i for i, finding in enumerate(found) if finding.verdict == "missing"]
        if len(lost) == 1 and len(invented := self._invented()) == 1:
            found[lost[0]] = replace(found[lost[0]], place=invented[0])
        return tuple(found)

    def _examine(self, slot: Slot, method: Method) -> Finding:
        term, expansion = slot.term, slot.reading.expansion
        latin = self._find([slot.name, slot.written], exact=True)
        latin = [span for span in latin if not self._text.startswith("$", span.end)]
        if expansion is None:
            if latin:
                return Finding(slot, "kept")
            return Finding(slot, "missing", (catalogue.UNKNOWN_CHANGED(slot.name),))

        problems = self._term_problems(slot)
        if self._may_be_borrowed(slot, latin):
            return Finding(slot, "kept", (*problems,))
        spelled = method == "ETC" or slot.kind != "mention"
        rivals = [(text, self._find(forms(rival))) for text, rival in slot.rivals]
        own = self._find(forms(term)) if term else []
        own = [s for s in own if not any(_inside(s, r) and s != r for _, rs in rivals for r in rs)]
        if term and (own or self._reworded(slot, spelled, latin)):
            if _is_styled(slot, method):
                problems += self._style_faults(slot, term, latin, bool(own))
            place = self._place(slot, _outside(latin, own) or own) if problems else None
            return Finding(slot, "right", (*problems,), place)
        if self._on_another_clock(slot):
            return Finding(slot, "right", (*problems,))
        if latin:
            problems.append(catalogue.LEFT_IN_ENGLISH(slot.name))
            return Finding(slot, "latin", (*problems,), self._place(slot, latin))
        if letters := self._find([self._language.transliterate(slot.name)], exact=True):
            problems.append(catalogue.TRANSLITERATED(slot.name))
            return Finding(slot, "latin", (*problems,), self._place(slot, letters))
        for text, spans in rivals:
            if spans := _outside(spans, self._claimed):
                problems.append(catalogue.OTHER_MEANING(slot.name, text, expansion.text))
                return Finding(slot, "wrong", (*problems,), self._place(slot, spans))
        return Finding(
            slot, "missing", (*problems, catalogue.NO_MEANING(slot.name, expansion.text))
        )

    def _may_be_borrowed(self, slot: Slot, latin: list[Span]) -> bool:
        """Whether the abbreviation stands in the translation as a translator might leave it."""
        if slot.may_stay and slot.kind == "mention":
            # Another word order gives the same initials in another order: IRM for MRI.
            capitals = _CAPITALS.findall(self._text)
            if latin or sorted(slot.name) in map(sorted, capitals):
                return True
        # `US Open` and `Amnesty UK` are names of their own.
        name = re.escape(slot.name)
        names = re.findall(rf"\b{name} [A-Z][a-z]+|(?<=.)\b[A-Z][a-z]+ {name}\b", self._english)
        kept = any(whole in self._text for whole in names)
        return kept and self._language.latin and slot.proper and slot.kind == "mention"

    def _reworded(self, slot: Slot, spelled: bool, latin: list[Span]) -> bool:
        """Whether the meaning is there in other words than the term's."""
        assert slot.term is not None
        if spelled and latin and self._language.latin and slot.kind != "mention":
            return True
        share = _OVER_HALF if spelled else _MOST
        credible = spelled or not slot.stored
        return credible and resembles(slot.term.full, self._text, self._language, share)

    def _on_another_clock(self, slot: Slot) -> bool:
        """The 24-hour clock says `9 p.m.` as 21, and, in French, `9 a.m.` as `9 h`."""
        hour = _HOUR.search(self._english[: slot.start])
        if not hour or slot.name.upper() not in ("AM", "PM"):
            return False
        value = int(hour[1]) % 12
        wanted = rf"{value + 12}(?!\d)" if slot.name.upper() == "PM" else rf"0?{value}\s?(?:h|Uhr)"
        return bool(re.search(rf"(?<![\d:.]){wanted}", self._text))

    def _term_problems(self, slot: Slot) -> list[Problem]:
        term, name = slot.term, slot.name
        if term is None:
            return []
        problems = []
        present = self._find([term.full, term.plural, term.short], exact=True)
        if term.approved and not present:
            problems.append(catalogue.APPROVED_TERM(name, term.full or term.short))
        for form in term.forbidden:
            spans = self._find([form], exact=True)
            if any(not any(_inside(span, allowed) for allowed in present) for span in spans):
                problems.append(catalogue.FORBIDDEN_TERM(form, name))
        return problems

    def _style_faults(self, slot: Slot, term: Term, latin: list[Span], own: bool) -> list[Problem]:
        siblings = self._siblings(slot)
        full = self._find([term.full, term.plural])
        if slot.kind != "mention" and len(full) > len(siblings):
            return [catalogue.TWICE(slot.name)]
        short = _outside(self._find([term.short]), full)
        english = _outside(latin, full + short)
        # Before a noun, a good translation often has an adjective, which no style forbids.
        adjective = own and slot.modifier and not full and not short
        in_words = bool(full) or not own or adjective or not (slot.must_expand or term.short)
        # Beside a full form with its abbreviation, there is no telling whose abbreviation it is.
        introduced = slot.kind == "long" or any(other.form == "both" for other in siblings)
        if slot.form == "short":
            fits = bool(short or adjective or (full and term.short == term.full))
            fits &= introduced or not english
            wish = f"the short form of {slot.name}, “{term.short}”"
        elif slot.form == "full":
            fits = in_words and (introduced or not (english or short))
            wish = f"the full form of {slot.name}"
        else:
            abbreviated = short if term.short else english or adjective
            fits = bool(abbreviated) and (in_words or slot.kind == "definition")
            wish = f"the full form of {slot.name} with its abbreviation"
        faults = [] if fits else [catalogue.STYLE(wish)]
        # A name that the text itself spells out is often left in English, where the script allows.
        borrowed = slot.kind != "mention" and self._language.latin
        if slot.stored and not own and not borrowed:
            faults.append(catalogue.OTHER_WORDING(slot.name, term.full))
        return faults

    def _siblings(self, slot: Slot) -> list[Slot]:
        return [other for other in self._slots if other.name == slot.name]

    def _place(self, slot: Slot, spans: list[Span]) -> Span | None:
        siblings = self._siblings(slot)
        if len(spans) == len(siblings):
            return sorted(spans, key=lambda span: span.start)[siblings.index(slot)]
        alike = len({(other.term, other.form) for other in siblings}) == 1
        return spans[0] if len(spans) == 1 and alike else None

    def _invented(self) -> list[Span]:
        spans = [
            Span(*match.span())
            for match in _CAPITALS.finditer(self._text)
            if match[0] not in self._english.upper()
        ]
        return _outside(spans, self._claimed)

    def _find(self, wanted: Iterable[str], *, exact: bool = False) -> list[Span]:
        """The places that have any of the forms; of two that overlap, the longer."""
        found = {
            s for form in set(wanted) for s in self._language.find(form, self._text, exact=exact)
        }
        spans: list[Span] = []
        for span in sorted(found, key=lambda span: (span.start - span.end, span.start)):
            spans += _outside([span], spans)
        return spans


def _is_styled(slot: Slot, method: Method) -> bool:
    """Whether the house style has a say in a mention's form."""
    if slot.must_expand or (slot.term and slot.term.approved):
        return True
    # Where the engine itself chose words for a common noun (télévision for TV), they may stay.
    own_words = method == "LT" and slot.kind == "mention" and not slot.proper
    return not (slot.may_stay or own_words)


def _inside(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _outside(spans: list[Span], others: list[Span]) -> list[Span]:
    return [s for s in spans if not any(s.start < o.end and o.start < s.end for o in others)]
