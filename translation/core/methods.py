"""LT, ETC, ETOC and TT (sections 3.1 to 3.4 of the paper) for one sentence.

A plan names a method for each slot. The paper's methods are the plans that name one throughout.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Span
from expansion.core.glossary import Term
from translation.core import checks, english, meaning, placeholders, style
from translation.core.languages import Language, Phrase
from translation.core.meaning import Finding, Target
from translation.core.results import Method, Problem
from translation.core.slots import Slot, find_slots
from translation.core.units import Unit

METHODS: tuple[Method, ...] = ("LT", "ETC", "ETOC", "TT")

Plan = tuple[Method, ...]
#: The engine's translation of each source.
Answers = Mapping[str, str]


@dataclass(frozen=True)
class Draft:
    """A checked candidate that has no scores yet."""

    method: Method
    plan: Plan
    source: str
    text: str
    #: Those of the whole sentence; each finding has its own.
    faults: tuple[Problem, ...]
    findings: tuple[Finding, ...] = ()
    inserted: tuple[Span, ...] = ()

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
    """A unit on its way into one language, in one style."""

    def __init__(
        self, unit: Unit, language: Language, placeholder: str, style: str, use_terms: bool
    ) -> None:
        self.unit = unit
        self.language = language
        self.slots = find_slots(unit)
        self._template = placeholder
        self._style = style
        self._use_terms = use_terms

    def plan(self, method: Method) -> Plan:
        return (method,) * len(self.slots)

    def sources(self) -> list[str]:
        """All that the four methods need from the engine."""
        phrases = [self._phrase_source(slot) for slot in self.slots]
        sentences = [self.source(self.plan(method)) for method in METHODS[:3]]
        return sentences + [phrase for phrase in phrases if phrase]

    def source(self, plan: Plan) -> str:
        spelled = {
            slot: english.expansion_of(slot)
            for slot, method in zip(self.slots, plan, strict=True)
            if method == "ETC" and self._spells_out(slot)
        }
        return english.rewrite(self.unit, spelled, self._masks(plan))

    def targets(self, answers: Answers) -> list[Target]:
        return [self._target(slot, answers) for slot in self.slots]

    def draft(self, method: Method, plan: Plan, targets: list[Target], answers: Answers) -> Draft:
        """The engine's answer to the plan's source, with terms for its placeholders."""
        source, masks = self.source(plan), self._masks(plan)
        output = answers[source]
        faults = checks.check_output(source, output, self.language)
        located = dict(zip(masks, placeholders.locate([*masks.values()], output), strict=True))
        edits: list[tuple[Span, Phrase]] = []
        for target, treatment in zip(targets, plan, strict=True):
            if target.slot not in masks:
                continue
            places, name = located[target.slot], target.slot.name
            if not places and checks.EMPTY not in faults:
                message = f"The engine lost the placeholder for {name}."
                faults.append(Problem("lost_placeholder", message, fatal=True))
            if len(places) > 1:
                faults.append(Problem("twice", f"The engine repeated the placeholder for {name}."))
            if treatment == "ETOC" and target.refusal:
                faults.append(target.refusal)
            phrase = self._transliterated(target) if treatment == "TT" else self._term(target)
            if target.slot.reading.expansion is None and phrase.text != target.slot.written:
                # It is there for a translator to pick, but no selector may invent a spelling.
                faults.append(replace(meaning.unknown_changed(name), fatal=True))
            edits += [(place, phrase) for place in places]
        text, inserted = self._insert(output, edits, debris=bool(masks))
        return self._checked(Draft(method, plan, source, text, (*faults,), (), inserted), targets)

    def mended(self, base: Draft, targets: list[Target], *, force: bool = False) -> Draft | None:
        """ETOC's retry: what LT made of each abbreviation serves as its placeholder.

        With `force`, an approved term that has no place is added at the end, in brackets.
        """
        edits, added, faults = {}, [], list(base.faults)
        for finding in base.findings:
            phrase = self._term(finding.target)
            if finding.place and finding.target.slot.kind == "mention":
                edits[finding.place] = phrase
            elif force and any(problem.code == "approved_term" for problem in finding.problems):
                added.append(f" ({phrase.text})")
                message = f"The term for {finding.target.slot.name} had to be added at the end."
                faults.append(Problem("appended", message))
        if not edits and not added:
            return None
        text, inserted = self._insert(base.text, list(edits.items()), debris=False)
        for addition in dict.fromkeys(added):
            end = len(text.rstrip(".!?؟ "))
            text = text[:end] + addition + text[end:]
            inserted += (Span(end + 1, end + len(addition)),)
        faults = [fault for fault in faults if fault.code != "lost_number"]
        draft = Draft("ETOC", self.plan("ETOC"), base.source, text, (*faults,), (), inserted)
        return self._checked(draft, targets)

    def _checked(self, draft: Draft, targets: list[Target]) -> Draft:
        if checks.EMPTY in draft.faults:
            return draft
        # The digits of `G7` belong to the mention, and may go when it is spelled out.
        prose = english.rewrite(self.unit, {}, dict.fromkeys(self.slots, "_"))
        return replace(
            draft,
            faults=(*draft.faults, *checks.lost_numbers(prose, draft.text)),
            findings=meaning.examine(targets, draft.text, self.language),
        )

    def _spells_out(self, slot: Slot) -> bool:
        """A definition is spelled out already; only the full style drops its abbreviation."""
        wanted = slot.kind == "mention" or (slot.kind == "definition" and self._style == "full")
        return wanted and slot.reading.expansion is not None

    def _masks(self, plan: Plan) -> dict[Slot, str]:
        slots = [s for s, method in zip(self.slots, plan, strict=True) if method in ("ETOC", "TT")]
        chosen = placeholders.choose(self._template, self.unit.text, len(slots))
        return dict(zip(slots, chosen, strict=True))

    def _stored(self, slot: Slot) -> Term | None:
        expansion = slot.reading.expansion
        return expansion.terms.get(self.language.code) if expansion and self._use_terms else None

    def _phrase_source(self, slot: Slot) -> str | None:
        """ETOC translates an expansion in isolation only where no term is stored."""
        term = self._stored(slot)
        stored = term and (term.full or term.short)
        return english.expansion_of(slot) if slot.reading.expansion and not stored else None

    def _target(self, slot: Slot, answers: Answers) -> Target:
        term, source, refusal = self._stored(slot), self._phrase_source(slot), None
        if source:
            phrase = answers[source].strip(" .。")
            if faults := checks.check_phrase(source, phrase, self.language):
                message = f"The translation of “{source}” was not used. {faults[0].message}"
                term, refusal = None, Problem(faults[0].code, message)
            else:
                if self.language.code == "fr" and source[0].islower():
                    phrase = phrase[0].lower() + phrase[1:]
                term = replace(term or Term(""), full=phrase, approved=False)
        rivals = tuple(
            (option.expansion.text, rival)
            for option in slot.reading.options
            if self._use_terms and (rival := option.expansion.terms.get(self.language.code))
        )
        form = style.wanted_form(self._style, slot, term) if term else "full"
        must_expand = self._style == "full" or (self._style == "first" and slot.first)
        return Target(slot, term, bool(term) and not source, form, must_expand, rivals, refusal)

    def _term(self, target: Target) -> Phrase:
        """What ETOC inserts."""
        if target.term is None:
            return self._as_written(target.slot)
        return style.phrase(target.form, target.slot, target.term)

    def _transliterated(self, target: Target) -> Phrase:
        """What TT inserts: the established short form, else the abbreviation in this script."""
        slot, term = target.slot, target.term
        if term and slot.kind == "long":
            return self._term(target)
        term = term or Term("")
        short = term.short or self.language.transliterate(slot.name)
        if not term.short and short == slot.name:
            short = slot.written
        form: style.Form = "both" if slot.kind == "definition" and term.full else "short"
        return style.phrase(form, slot, replace(term, short=short))

    def _as_written(self, slot: Slot) -> Phrase:
        whole = self.unit.text[slot.start : slot.end]
        return Phrase(slot.written if slot.kind == "mention" else whole)

    def _insert(
        self, output: str, edits: Sequence[tuple[Span, Phrase]], *, debris: bool
    ) -> tuple[str, tuple[Span, ...]]:
        def clean(stretch: str) -> str:
            if debris:
                stretch = placeholders.without_debris(
                    stretch, self._template, self.unit.text, self.language
                )
            return re.sub(" {2,}", " ", stretch)

        text, position, spans = "", 0, []
        for place, phrase in sorted(edits, key=lambda edit: edit[0].start):
            if place.start < position:
                continue
            # Grammar sees nothing before the last insertion, so that its span stays true.
            gap = clean(output[position : place.start])
            gap, filled = self.language.insert(f"\0{gap}" if text else gap.lstrip(), phrase)
            text += gap.lstrip("\0")
            if not re.search(r"\w", text) and self.unit.text[:1].isupper():
                filled = filled[0].upper() + filled[1:] if filled[:2].islower() else filled
            spans.append(Span(len(text), len(text) + len(filled)))
            text += filled
            position = place.end
        rest = clean(output[position:])
        if text.endswith("."):
            rest = rest.removeprefix(".")
        return (text + rest).rstrip() if text else rest.strip(), tuple(spans)
