"""Table 3 of the ICE-TEA paper, and how far a ranker's confidence can be trusted."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from expansion.core.analysis import Reading
from expansion.core.evaluation.cases import Case
from expansion.core.expander import Expander
from expansion.core.glossary import Expansion, Glossary

#: I: the right expansion is one of several. II: it is the only one. III: it is not known.
Type = Literal["I", "II", "III"]


@dataclass(frozen=True)
class Outcome:
    type: Type
    right: bool
    answered: bool
    sure: bool
    confidence: float


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, flags: Iterable[bool]) -> "Share":
        found = list(flags)
        return cls(sum(found), len(found))

    def __str__(self) -> str:
        return f"{100 * self.count / self.total:.1f}" if self.total else "-"


def _read(expander: Expander, case: Case, ranker: str) -> Reading | None:
    try:
        analysis = expander.expand(
            case.text, ranker=ranker, start=case.start, candidates=case.candidates
        )
    except ValueError:  # A mention that cannot be found is a miss.
        return None
    return analysis.readings[0]


def judge(expander: Expander, case: Case, ranker: str) -> Outcome:
    reading = _read(expander, case, ranker)
    if reading is None:
        return Outcome("III", right=False, answered=False, sure=False, confidence=0.0)
    known = any(case.is_answered_by(option.expansion) for option in reading.options)
    answered = reading.expansion is not None
    return Outcome(
        "III" if not known else "I" if len(reading.options) > 1 else "II",
        case.is_answered_by(reading.expansion),
        answered,
        answered and not reading.doubtful,
        reading.confidence,
    )


def table_3(outcomes: Sequence[Outcome]) -> Mapping[str, Share]:
    """Accuracy, where "unknown" counts as wrong."""
    return {
        "All": Share.of(o.right for o in outcomes),
        "Known (I, II)": Share.of(o.right for o in outcomes if o.type != "III"),
        "Ambiguous (I)": Share.of(o.right for o in outcomes if o.type == "I"),
    }


def trust(outcomes: Sequence[Outcome]) -> Mapping[str, Share]:
    return {
        "Sure": Share.of(o.sure for o in outcomes),
        "Right when sure": Share.of(o.right for o in outcomes if o.sure),
        "III flagged": Share.of(not o.sure for o in outcomes if o.type == "III"),
    }


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The mean gap between confidence and accuracy, over ten bands of confidence."""
    answered = [o for o in outcomes if o.answered]
    gaps = [0.0] * 10
    for outcome in answered:
        gaps[min(int(outcome.confidence * 10), 9)] += outcome.confidence - outcome.right
    return sum(map(abs, gaps)) / max(len(answered), 1)


class _Without:
    """A glossary that has lost the right expansion of one case."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self.case = Case("", 0, "", "")

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        kept = {
            name: [e for e in expansions if not self.case.is_answered_by(e)]
            for name, expansions in self._glossary.lookup(keys).items()
        }
        return {name: expansions for name, expansions in kept.items() if expansions}

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        return self._glossary.contexts(ids)


def flagged_without_answer(
    glossary: Glossary, home: Path, cases: Iterable[Case], ranker: str, *, closed: bool
) -> Share:
    """How often it says "unknown" or doubts, once the right expansion is taken away.

    It is taken out of the glossary and, if `closed`, the other candidates are still given.
    """
    reduced = _Without(glossary)
    expander = Expander(reduced, home)
    flags = []
    for case in cases:
        reduced.case = replace(case, candidates=())
        others = tuple(text for text in case.candidates if closed and text != case.expansion)
        if others or not closed:
            flags.append(not judge(expander, replace(case, candidates=others), ranker).sure)
    return Share.of(flags)
