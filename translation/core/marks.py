"""A mention as pages show it, and as a job remembers it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from expansion.core.analysis import Analysis, Choice, Mention, Reading
from expansion.core.glossary import Expansion, key

MAX_ALTERNATIVES = 15

#: Each state's label, the most in need of a look first.
STATES = {
    "doubtful": "doubtful",
    "unknown": "unknown",
    "inferred": "inferred",
    "defined": "defined here",
    "chosen": "your choice",
    "dismissed": "no abbreviation",
}


@dataclass(frozen=True)
class Alternative:
    text: str
    description: str
    term: str
    confidence: float
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Mark:
    """Its offsets count from the start of the whole text."""

    start: int
    end: int
    text: str
    abbreviation: str
    state: str
    expansion: str = ""
    term: str = ""
    confidence: float = 0.0
    alternatives: tuple[Alternative, ...] = ()

    @property
    def label(self) -> str:
        return STATES[self.state]


@dataclass(frozen=True)
class Meaning:
    """All the mentions of one abbreviation that have one expansion: a row of the table."""

    #: The one of them that most needs a look.
    mark: Mark
    count: int


def marks_of(analysis: Analysis, language: str) -> list[Mark]:
    marks = [_mark(reading, language) for reading in analysis.readings]
    marks += [Mark(*_place(mention), state="dismissed") for mention in analysis.dismissed]
    return sorted(marks, key=lambda mark: mark.start)


def _place(mention: Mention) -> tuple[int, int, str, str]:
    return mention.start, mention.end, mention.text, mention.abbreviation


def _term(expansion: Expansion | None, language: str) -> str:
    term = expansion.terms.get(language) if expansion else None
    return term.full if term else ""


def _mark(reading: Reading, language: str) -> Mark:
    alternatives = tuple(
        Alternative(
            option.expansion.text,
            option.expansion.description,
            _term(option.expansion, language),
            round(option.confidence, 4),
            option.evidence,
        )
        for option in reading.options[:MAX_ALTERNATIVES]
    )
    return Mark(
        *_place(reading.mention),
        state="doubtful" if reading.doubtful else reading.basis,
        expansion=reading.expansion.text if reading.expansion else "",
        term=_term(reading.expansion, language),
        confidence=round(reading.confidence, 4),
        alternatives=alternatives,
    )


def _urgency(mark: Mark) -> tuple[int, float]:
    return list(STATES).index(mark.state), mark.confidence


def meanings(marks: Iterable[Mark]) -> list[Meaning]:
    """In the order in which the text first has them."""
    groups: dict[tuple[str, str, bool], list[Mark]] = {}
    for mark in marks:
        identity = (key(mark.abbreviation), mark.expansion, mark.state == "dismissed")
        groups.setdefault(identity, []).append(mark)
    return [Meaning(min(group, key=_urgency), len(group)) for group in groups.values()]


def table(marks: Iterable[Mark]) -> list[Meaning]:
    """The doubtful first."""
    return sorted(meanings(marks), key=lambda meaning: _urgency(meaning.mark))


def revise(choices: Sequence[Choice], choice: Choice, *, undo: bool = False) -> list[Choice]:
    """The choices once `choice` has replaced those that it covers, or has withdrawn them."""
    rivals = [old for old in choices if key(old.abbreviation) == key(choice.abbreviation)]
    covered = [old for old in rivals if choice.start in (None, old.start)]
    if undo and not covered:
        covered = [old for old in rivals if old.start is None]
    kept = [old for old in choices if old not in covered]
    return kept if undo else [*kept, choice]
