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
from itertools import chain

from expansion.core.analysis import Span
from translation.core import checks, english, ordinary, placeholders, terms
from translation.core.checks import catalogue
from translation.core.checks.comparison import Witnesses, compare
from translation.core.checks.mentions import Examiner, Finding
from translation.core.checks.values import check_values
from translation.core.insertion import insert
from translation.core.languages import Phrase
from translation.core.results import Method, Problem
from translation.core.slots import Slot, find_slots
from translation.core.terms import Settings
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
    #: It is another draft with only the faulty mentions replaced; that draft is LT's.
    mended: bool = False
    from_lt: bool = False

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

    def __init__(self, unit: Unit, settings: Settings, answers: Mapping[str, str]) -> None:
        # Ligatures and line-end hyphens go; shortened words stay until ETC spells them out.
        self.unit = unit = ordinary.spell_out(unit, ())
        self._slots = find_slots(unit)
        #: Without a mention, LT is the only candidate.
        self.has_mentions = bool(unit.readings or self._slots)
        self._settings = settings
        self._language = settings.language
        self._answers = answers

    def plan(self, method: Method) -> Plan:
        # A word such as `approx.` has no term, and need not be a noun, as a placeholder is.
        return tuple(
            "ETC"
            if method != "LT" and slot.shortened and terms.phrase_source(slot, self._settings)
            else method
            for slot in self._slots
        )

    def phrases(self) -> list[str]:
        """The expansions that the engine must translate alone, because they have no term."""
        return [*filter(None, (terms.phrase_source(s, self._settings) for s in self._slots))]

    def source(self, plan: Plan) -> str:
        # A definition is spelled out already; only the full style drops its abbreviation.
        kinds = ("mention", "definition") if self._settings.style == "full" else ("mention",)
        masks = self._masks(plan)
        changes = [
            (slot, masks.get(slot.start))
            for slot, method in zip(self._slots, plan, strict=True)
            if slot.start in masks or (method == "ETC" and slot.meaning and slot.kind in kinds)
        ]
        return english.rewrite(self.unit, changes, self._language)

    def draft(self, method: Method, plan: Plan) -> Draft:
        """The engine's answer to the plan's source, with words for its placeholders."""
        source, masks = self.source(plan), self._masks(plan)
        output = self._answers[source]
        faults = checks.check_output(source, output, self._language)
        located = dict(zip(masks, placeholders.locate([*masks.values()], output), strict=True))
        edits: dict[Span, tuple[Slot, Phrase]] = {}
        for slot, treatment in zip(self._with_terms, plan, strict=True):
            if slot.start in located and not catalogue.EMPTY.among(faults):
                unlinked = english.supplies_link(slot, self._language)
                phrase = replace(self._phrase(slot, treatment), unlinked=unlinked)
                faults += self._filling_faults(slot, treatment, phrase, located[slot.start])
                edits |= dict.fromkeys(located[slot.start], (slot, phrase))
        draft = Draft(method, plan, source, output, (*faults,), ())
        return self._checked(self._filled(draft, edits, debris=bool(masks)))

    def compared(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The four methods' drafts, with what the others reveal about LT's and ETC's mentions."""
        plain, spelled, masked, *others = drafts
        rest = self._answers[masked.source]
        located = placeholders.locate([*self._masks(masked.plan).values()], rest)
        for span in sorted(chain(*located), key=lambda span: -span.start):
            rest = rest[: span.start] + rest[span.end :]
        sound = [not any(p.fatal for p in draft.faults) for draft in (spelled, masked)]
        has_rest = sound[1] and masked.source != spelled.source
        witnesses = Witnesses(rest if has_rest else None, spelled.text if sound[0] else None)
        plain, spelled = (
            replace(d, findings=compare(d.findings, d.text, witnesses, self._language))
            for d in (plain, spelled)
        )
        return [plain, spelled, masked, *others]

    def mixed(self, plan: Plan, drafts: Sequence[Draft]) -> Draft:
        """MIX's draft, compared with the four methods' as LT's is."""
        return self.compared([self.draft("MIX", plan), *drafts[1:4]])[0]

    def mend(self, draft: Draft, *, force: bool = False) -> Draft | None:
        """LT's or ETC's sentence word for word, except for its faulty mentions.

        With `force`, an approved term that has no place is added at the end, in brackets.
        """
        edits: dict[Span, tuple[Slot, Phrase]] = {}
        homeless: dict[str, str] = {}
        plan = list(draft.plan)
        for i, finding in enumerate(draft.findings):
            slot, place = finding.slot, finding.place
            method: Method = "TT" if slot.may_stay and slot.meaning else "ETOC"
            if place and self._can_replace(slot):
                edits[place] = slot, self._phrase(slot, method)
            elif place and place == finding.variant:
                # The abbreviation of a definition is there already.
                edits[place] = slot, self._phrase(replace(slot, form="full"), method)
            elif place and slot.term and self._is_bracketed(draft.text, place):
                edits[place] = slot, Phrase(slot.term.short or slot.written)
            elif force and catalogue.APPROVED_TERM.among(finding.problems):
                homeless[slot.name] = terms.etoc_phrase(slot, self._language).text
            else:
                continue
            plan[i] = method
        if not edits and not homeless:
            return None
        faults = checks.check_output(draft.source, draft.text, self._language)
        from_lt = draft.method == "LT"
        label = "ETC" if not from_lt else plan[0] if len(set(plan)) == 1 else "MIX"
        mended = Draft(label, (*plan,), draft.source, draft.text, (*faults,), (), (), True, from_lt)
        mended = self._filled(mended, edits, debris=False)
        for name, term in homeless.items():
            text, spans = mended.text, mended.inserted
            end = max([len(text.rstrip(".!?؟ ")), *(span.end for span in spans)])
            mended = replace(
                mended,
                text=f"{text[:end]} ({term}){text[end:]}",
                inserted=(*spans, Span(end + 1, end + len(term) + 3)),
                faults=(*mended.faults, catalogue.APPENDED(name)),
            )
        mended = self._checked(mended)
        # What the comparison found about the other mentions still holds.
        pairs = zip(mended.findings, draft.findings, plan, draft.plan, strict=True)
        kept = (old if a == b and old.verdict == "faulty" else new for new, old, a, b in pairs)
        return replace(mended, findings=(*kept,))

    def _can_replace(self, slot: Slot) -> bool:
        # An expansion that the engine translated alone is too unsure to overwrite its own words.
        sure = slot.stored or (slot.may_stay and not slot.shortened) or slot.meaning is None
        return sure and slot.kind in ("mention", "words") and not slot.redundant

    @cached_property
    def _with_terms(self) -> list[Slot]:
        return [terms.with_term(slot, self._settings, self._answers) for slot in self._slots]

    def _phrase(self, slot: Slot, method: Method) -> Phrase:
        return (terms.tt_phrase if method == "TT" else terms.etoc_phrase)(slot, self._language)

    def _masks(self, plan: Plan) -> dict[int, str]:
        """The placeholder for each slot that gets one, by the slot's start."""
        masked = [s for s, way in zip(self._slots, plan, strict=True) if way in ("ETOC", "TT")]
        genders = [terms.agreement(slot, self._settings) for slot in masked]
        chosen = placeholders.choose(self._settings.placeholder, self.unit.text, genders)
        return {slot.start: name for slot, name in zip(masked, chosen, strict=True)}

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
        if slot.meaning is None and phrase.text != slot.written:
            # It is there for a translator to pick, but no selector may invent a spelling.
            faults.append(replace(catalogue.UNKNOWN_CHANGED(slot.name), fatal=True))
        return faults

    def _filled(
        self, draft: Draft, edits: Mapping[Span, tuple[Slot, Phrase]], *, debris: bool
    ) -> Draft:
        def clean(stretch: str) -> str:
            template, english = self._settings.placeholder, self.unit.text
            if debris:
                stretch = placeholders.without_debris(stretch, template, english, self._language)
            return re.sub(" {2,}", " ", stretch)

        phrases = {place: phrase for place, (_, phrase) in edits.items()}
        capital = self.unit.text[:1].isupper()
        text, spans, misfits = insert(draft.text, phrases, self._language, clean, capital=capital)
        faults = (catalogue.AGREEMENT(edits[place][0].name) for place in misfits)
        return replace(draft, text=text, inserted=spans, faults=(*draft.faults, *faults))

    def _checked(self, draft: Draft) -> Draft:
        if catalogue.EMPTY.among(draft.faults):
            return draft
        prose = english.without_mentions(self.unit, self._slots) if self._slots else draft.source
        faults = (*draft.faults, *check_values(prose, draft.text, self._language))
        examiner = Examiner(self.unit.text, self._with_terms, draft.text, self._language)
        return replace(draft, faults=faults, findings=examiner.findings(draft.plan))
