"""LT, ETC, ETOC and TT (sections 3.1 to 3.4 of the paper) for one sentence.

A plan names a method for each slot, and the paper's methods are the plans that name one throughout:

    LT    leave the abbreviation in the source
    ETC   put its expansion in the source
    ETOC  put a placeholder in the source, and the expansion's term in the translation
    TT    the same placeholder, and a transliteration in the translation
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from expansion.core.analysis import Span
from translation.core import checks, english, placeholders, terms
from translation.core.checks import catalogue
from translation.core.checks.mentions import Examiner, Finding
from translation.core.languages import Phrase
from translation.core.results import Method, Problem
from translation.core.slots import Slot, find_slots
from translation.core.terms import Answers, Settings
from translation.core.units import Unit

METHODS: tuple[Method, ...] = ("LT", "ETC", "ETOC", "TT")

Plan = tuple[Method, ...]


@dataclass(frozen=True)
class Draft:
    """A checked candidate that has no scores yet."""

    method: Method
    plan: Plan
    source: str
    text: str
    #: Those of the whole sentence; each finding has its own.
    faults: tuple[Problem, ...]
    inserted: tuple[Span, ...]
    findings: tuple[Finding, ...] = ()
    #: It is LT's translation, with only the faulty mentions replaced.
    mended: bool = False

    @property
    def problems(self) -> tuple[Problem, ...]:
        found = (problem for finding in self.findings for problem in finding.problems)
        distinct: dict[str, Problem] = {}
        for problem in (*self.faults, *found):
            distinct.setdefault(problem.message, problem)
        return tuple(distinct.values())

    @property
    def usable(self) -> bool:
        return not any(problem.fatal for problem in self.problems)


class Sentence:
    """A unit on its way into one language. `answers` must have each source before it is used."""

    def __init__(self, unit: Unit, settings: Settings, answers: Answers) -> None:
        self.unit = unit
        self._slots = find_slots(unit)
        self._settings = settings
        self._language = settings.language
        self._answers = answers

    def plan(self, method: Method) -> Plan:
        return (method,) * len(self._slots)

    def sources(self) -> list[str]:
        """All that the four methods need from the engine. TT shares ETOC's source."""
        sentences = [self.source(self.plan(method)) for method in ("LT", "ETC", "ETOC")]
        return [
            *sentences,
            *filter(None, (terms.phrase_source(s, self._settings) for s in self._slots)),
        ]

    def source(self, plan: Plan) -> str:
        # A definition is spelled out already; only the full style drops its abbreviation.
        kinds = ("mention", "definition") if self._settings.style == "full" else ("mention",)
        spelled = {
            slot: english.expansion_of(slot)
            for slot, method in zip(self._slots, plan, strict=True)
            if method == "ETC" and slot.reading.expansion and slot.kind in kinds
        }
        return english.rewrite(self.unit, spelled, self._masks(plan))

    def draft(self, method: Method, plan: Plan) -> Draft:
        """The engine's answer to the plan's source, with words for its placeholders."""
        source, masks = self.source(plan), self._masks(plan)
        output = self._answers[source]
        faults = checks.check_output(source, output, self._language)
        located = dict(
            zip(
                (s.start for s in masks),
                placeholders.locate([*masks.values()], output),
                strict=True,
            )
        )
        edits: dict[Span, Phrase] = {}
        for slot, treatment in zip(self._with_terms, plan, strict=True):
            if slot.start in located and not catalogue.EMPTY.among(faults):
                phrase = self._phrase(slot, treatment)
                faults += self._filling_faults(slot, treatment, phrase, located[slot.start])
                edits |= dict.fromkeys(located[slot.start], phrase)
        faults += self._agreement(output, edits)
        text, inserted = self._insert(output, edits, debris=bool(masks))
        return self._checked(Draft(method, plan, source, text, (*faults,), inserted))

    def mend(self, plain: Draft, *, force: bool = False) -> Draft | None:
        """ETOC or TT with what LT made of a faulty mention as its placeholder.

        The rest of LT's sentence stays word for word. With `force`, an approved term that has no
        place is added at the end, in brackets.
        """
        edits: dict[Span, Phrase] = {}
        homeless: dict[str, str] = {}
        plan: list[Method] = []
        for finding in plain.findings:
            slot = finding.slot
            plan.append("TT" if slot.may_stay and slot.reading.expansion else "ETOC")
            if finding.place and slot.kind == "mention" and not slot.redundant:
                edits[finding.place] = self._phrase(slot, plan[-1])
            elif finding.place and slot.term and self._is_bracketed(plain.text, finding.place):
                edits[finding.place] = Phrase(slot.term.short or slot.written)
            elif force and catalogue.APPROVED_TERM.among(finding.problems):
                homeless[slot.name] = terms.etoc_phrase(slot).text
            else:
                plan[-1] = "LT"
        if not edits and not homeless:
            return None
        faults = checks.check_output(plain.source, plain.text, self._language)
        faults += self._agreement(plain.text, edits)
        text, inserted = self._insert(plain.text, edits, debris=False)
        for name, term in homeless.items():
            end = max([len(text.rstrip(".!?؟ ")), *(span.end for span in inserted)])
            text = f"{text[:end]} ({term}){text[end:]}"
            inserted += (Span(end + 1, end + len(term) + 3),)
            faults.append(catalogue.APPENDED(name))
        method = plan[0] if len(set(plan)) == 1 else "MIX"
        draft = Draft(method, (*plan,), plain.source, text, (*faults,), inserted, mended=True)
        return self._checked(draft)

    @cached_property
    def _with_terms(self) -> list[Slot]:
        return [terms.with_term(slot, self._settings, self._answers) for slot in self._slots]

    def _phrase(self, slot: Slot, method: Method) -> Phrase:
        return terms.tt_phrase(slot, self._language) if method == "TT" else terms.etoc_phrase(slot)

    def _masks(self, plan: Plan) -> dict[Slot, str]:
        slots = [s for s, method in zip(self._slots, plan, strict=True) if method in ("ETOC", "TT")]
        chosen = placeholders.choose(self._settings.placeholder, self.unit.text, len(slots))
        return dict(zip(slots, chosen, strict=True))

    @staticmethod
    def _is_bracketed(text: str, span: Span) -> bool:
        return text[span.start - 1 : span.start] + text[span.end : span.end + 1] == "()"

    @staticmethod
    def _filling_faults(
        slot: Slot, method: Method, phrase: Phrase, places: Sequence[Span]
    ) -> list[Problem]:
        faults = []
        if not places:
            faults.append(catalogue.LOST_PLACEHOLDER(slot.name))
        if len(places) > 1:
            faults.append(catalogue.TWICE(slot.name))
        if method == "ETOC" and slot.refusal:
            faults.append(catalogue.BAD_PHRASE(english.expansion_of(slot), slot.refusal))
        if slot.reading.expansion is None and phrase.text != slot.written:
            # It is there for a translator to pick, but no selector may invent a spelling.
            faults.append(replace(catalogue.UNKNOWN_CHANGED(slot.name), fatal=True))
        return faults

    def _agreement(self, output: str, edits: Mapping[Span, Phrase]) -> list[Problem]:
        return [
            catalogue.AGREEMENT(phrase.text)
            for place, phrase in edits.items()
            if self._language.changes_number(output[: place.start], phrase)
        ]

    def _checked(self, draft: Draft) -> Draft:
        if catalogue.EMPTY.among(draft.faults):
            return draft
        # The digits of `G7` belong to the mention, and may go when it is spelled out.
        prose = english.rewrite(self.unit, {}, dict.fromkeys(self._slots, "_"))
        examiner = Examiner(self.unit.text, self._with_terms, draft.text, self._language)
        faults = (*draft.faults, *checks.lost_numbers(prose, draft.text))
        return replace(draft, faults=faults, findings=examiner.findings(draft.plan))

    def _insert(
        self, output: str, edits: Mapping[Span, Phrase], *, debris: bool
    ) -> tuple[str, tuple[Span, ...]]:
        def clean(stretch: str) -> str:
            if debris:
                stretch = placeholders.without_debris(
                    stretch, self._settings.placeholder, self.unit.text, self._language
                )
            return re.sub(" {2,}", " ", stretch)

        text, position, spans = "", 0, []
        for place in sorted(edits, key=lambda span: span.start):
            if place.start < position:
                continue
            gap = clean(output[position : place.start])
            # Grammar sees nothing of the last insertion, so that its span stays true.
            gap, filled = self._language.insert(f"\0{gap}" if text else gap.lstrip(), edits[place])
            text += gap.lstrip("\0")
            if text[-1:].isdigit():
                text += " "
            if not re.search(r"\w", text) and self.unit.text[:1].isupper() and filled[:2].islower():
                filled = filled[0].upper() + filled[1:]
            spans.append(Span(len(text), len(text) + len(filled)))
            text += filled
            position = place.end
        rest = clean(output[position:])
        if text.endswith("."):
            rest = rest.removeprefix(".")
        return (text + rest).rstrip() if text else rest.strip(), tuple(spans)
