"""Did each mention's meaning reach a translation, in a form that the house style allows?"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from expansion.core.analysis import Span
from expansion.core.glossary import Term
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.results import Method, Problem
from translation.core.slots import Slot
from translation.core.targets import Target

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

    target: Target
    verdict: Verdict
    problems: tuple[Problem, ...] = ()
    #: The faulty words that stand in the slot's place, when they can be told.
    place: Span | None = None


def forms(term: Term) -> list[str]:
    return [form for form in (term.full, term.plural, term.short, *term.variants) if form]


def unknown_changed(name: str) -> Problem:
    return Problem("unknown_changed", f"{name} is unknown, so it should stay as it is.")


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

    def __init__(self, english: str, targets: Sequence[Target], text: str, language: Language):
        self._english = english
        self._targets = targets
        self._text = text
        self._language = language
        # Words that carry one mention's meaning are no evidence against another's.
        self._claimed = self._find(f for t in targets if t.term for f in forms(t.term))

    def findings(self, plan: Sequence[Method]) -> tuple[Finding, ...]:
        """`plan` has the method by which each target was treated."""
        found = [self._examine(*each) for each in zip(self._targets, plan, strict=True)]
        # A lone abbreviation that is not the English text's is what the engine made of a lone loss.
        lost = [i for i, finding in enumerate(found) if finding.verdict == "missing"]
        if len(lost) == 1 and len(invented := self._invented()) == 1:
            found[lost[0]] = replace(found[lost[0]], place=invented[0])
        return tuple(found)

    def _examine(self, target: Target, method: Method) -> Finding:
        slot, term, expansion = target.slot, target.term, target.slot.reading.expansion
        latin = self._find([slot.name, slot.written], exact=True)
        latin = [span for span in latin if not self._text.startswith("$", span.end)]
        if expansion is None:
            if latin:
                return Finding(target, "kept")
            return Finding(target, "missing", (unknown_changed(slot.name),))

        problems = self._term_problems(target)
        if self._may_be_borrowed(target, latin):
            return Finding(target, "kept", (*problems,))
        spelled = method == "ETC" or slot.kind != "mention"
        rivals = [(text, self._find(forms(rival))) for text, rival in target.rivals]
        own = self._find(forms(term)) if term else []
        own = [s for s in own if not any(_inside(s, r) and s != r for _, rs in rivals for r in rs)]
        if term and (own or self._reworded(target, spelled, latin)):
            if _is_styled(target, method):
                problems += self._style_faults(target, term, latin, bool(own))
            place = self._place(target, _outside(latin, own) or own) if problems else None
            return Finding(target, "right", (*problems,), place)
        if self._on_another_clock(slot):
            return Finding(target, "right", (*problems,))
        if latin:
            problems.append(Problem("left_in_english", f"{slot.name} is left as it is in English."))
            return Finding(target, "latin", (*problems,), self._place(target, latin))
        if letters := self._find([self._language.transliterate(slot.name)], exact=True):
            problems.append(Problem("transliterated", f"{slot.name} is only transliterated."))
            return Finding(target, "latin", (*problems,), self._place(target, letters))
        for text, spans in rivals:
            if spans := _outside(spans, self._claimed):
                message = f"{slot.name} came out as “{text}”, not “{expansion.text}”."
                problems.append(Problem("other_meaning", message))
                return Finding(target, "wrong", (*problems,), self._place(target, spans))
        message = f"The meaning of {slot.name}, “{expansion.text}”, was not found in it."
        return Finding(target, "missing", (*problems, Problem("no_meaning", message)))

    def _may_be_borrowed(self, target: Target, latin: list[Span]) -> bool:
        """Whether the abbreviation stands in the translation as a translator might leave it."""
        slot = target.slot
        if target.may_stay and slot.kind == "mention":
            # Another word order gives the same initials in another order: IRM for MRI.
            capitals = _CAPITALS.findall(self._text)
            if latin or sorted(slot.name) in map(sorted, capitals):
                return True
        # `US Open` and `Amnesty UK` are names of their own.
        name = re.escape(slot.name)
        names = re.findall(rf"\b{name} [A-Z][a-z]+|(?<=.)\b[A-Z][a-z]+ {name}\b", self._english)
        kept = any(whole in self._text for whole in names)
        return kept and target.latin and slot.proper and slot.kind == "mention"

    def _reworded(self, target: Target, spelled: bool, latin: list[Span]) -> bool:
        """Whether the meaning is there in other words than the term's."""
        assert target.term is not None
        if spelled and latin and self._language.latin and target.slot.kind != "mention":
            return True
        share = _OVER_HALF if spelled else _MOST
        credible = spelled or not target.stored
        return credible and resembles(target.term.full, self._text, self._language, share)

    def _on_another_clock(self, slot: Slot) -> bool:
        """The 24-hour clock says `9 p.m.` as 21, and, in French, `9 a.m.` as `9 h`."""
        hour = _HOUR.search(self._english[: slot.start])
        if not hour or slot.name.upper() not in ("AM", "PM"):
            return False
        value = int(hour[1]) % 12
        wanted = rf"{value + 12}(?!\d)" if slot.name.upper() == "PM" else rf"0?{value}\s?(?:h|Uhr)"
        return bool(re.search(rf"(?<![\d:.]){wanted}", self._text))

    def _term_problems(self, target: Target) -> list[Problem]:
        term, name = target.term, target.slot.name
        if term is None:
            return []
        problems = []
        present = self._find([term.full, term.plural, term.short], exact=True)
        if term.approved and not present:
            message = f"It lacks the approved term for {name}, “{term.full or term.short}”."
            problems.append(Problem("approved_term", message, fatal=True))
        for form in term.forbidden:
            spans = self._find([form], exact=True)
            if any(not any(_inside(span, allowed) for allowed in present) for span in spans):
                message = f"It has “{form}”, which is forbidden for {name}."
                problems.append(Problem("forbidden_term", message, fatal=True))
        return problems

    def _style_faults(
        self, target: Target, term: Term, latin: list[Span], own: bool
    ) -> list[Problem]:
        slot, siblings = target.slot, self._siblings(target)
        full = self._find([term.full, term.plural])
        if slot.kind != "mention" and len(full) > len(siblings):
            return [Problem("twice", f"The full form of {slot.name} is printed twice.")]
        short = _outside(self._find([term.short]), full)
        english = _outside(latin, full + short)
        # Before a noun, a good translation often has an adjective, which no style forbids.
        adjective = own and slot.modifier and not full and not short
        in_words = bool(full) or not own or adjective or not (target.must_expand or term.short)
        # Beside a full form with its abbreviation, there is no telling whose abbreviation it is.
        introduced = slot.kind == "long" or any(other.form == "both" for other in siblings)
        if target.form == "short":
            fits = bool(short or adjective or (full and term.short == term.full))
            fits &= introduced or not english
            wish = f"the short form of {slot.name}, “{term.short}”"
        elif target.form == "full":
            fits = in_words and (introduced or not (english or short))
            wish = f"the full form of {slot.name}"
        else:
            abbreviated = short if term.short else english or adjective
            fits = bool(abbreviated) and (in_words or slot.kind == "definition")
            wish = f"the full form of {slot.name} with its abbreviation"
        faults = [] if fits else [Problem("style", f"The house style asks for {wish}.")]
        # A name that the text itself spells out is often left in English, where the script allows.
        borrowed = slot.kind != "mention" and self._language.latin
        if target.stored and not own and not borrowed:
            message = f"It has other words for {slot.name} than the stored term, “{term.full}”."
            faults.append(Problem("other_wording", message))
        return faults

    def _siblings(self, target: Target) -> list[Target]:
        return [other for other in self._targets if other.slot.name == target.slot.name]

    def _place(self, target: Target, spans: list[Span]) -> Span | None:
        siblings = self._siblings(target)
        if len(spans) == len(siblings):
            return sorted(spans, key=lambda span: span.start)[siblings.index(target)]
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


def _is_styled(target: Target, method: Method) -> bool:
    """Whether the house style has a say in a mention's form."""
    if target.must_expand or (target.term and target.term.approved):
        return True
    # Where the engine itself chose words for a common noun (télévision for TV), they may stay.
    own_words = method == "LT" and target.slot.kind == "mention" and not target.slot.proper
    return not (target.may_stay or own_words)


def _inside(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _outside(spans: list[Span], others: list[Span]) -> list[Span]:
    return [s for s in spans if not any(s.start < o.end and o.start < s.end for o in others)]
