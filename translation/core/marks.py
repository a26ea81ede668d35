"""A mention as pages show it, and as a job remembers it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Analysis, Choice, Mention, Reading
from expansion.core.glossary import Expansion, key

MAX_ALTERNATIVES = 15

#: Each state's label, the most in need of a look first.
STATES = {
    "doubtful": "doubtful",
    "unknown": "unknown",
    "inferred": "inferred",
    "defined": "defined here",
    "recalled": "your earlier choice",
    "chosen": "your choice",
    "words": "a term in words",
    "ordinary": "ordinary",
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
    #: A shortened word or a unit, such as `Art.` or `km`, which needs no term.
    ordinary: bool = False
    #: A term that the text writes out, such as `cash transfer`. It stands as `abbreviation` too.
    spelled_out: bool = False

    @property
    def label(self) -> str:
        return "no term here" if self.spelled_out and not self.expansion else STATES[self.state]

    @property
    def meaning(self) -> tuple[str, str, bool]:
        """Equal for the mentions that share a row of the table."""
        return key(self.abbreviation), self.expansion, self.state == "dismissed"

    @property
    def is_abbreviation(self) -> bool:
        """Whether it belongs in a list of the document's abbreviations."""
        return not (self.ordinary or self.spelled_out or self.state == "dismissed")

    @property
    def unsettled(self) -> bool:
        return self.state in ("doubtful", "unknown")


@dataclass(frozen=True)
class Meaning:
    """All the mentions of one abbreviation that have one expansion: a row of the table."""

    #: The one of them that most needs a look.
    mark: Mark
    count: int


def marks_of(analysis: Analysis, language: str, recalled: Collection[int] = ()) -> list[Mark]:
    """`recalled` has the offsets of the mentions whose choice was made in an earlier job."""
    marks = [_mark(r, language, r.mention.start in recalled) for r in analysis.readings]
    marks += [_ordinary(_mark(reading, language, False)) for reading in analysis.ordinary]
    marks += [
        Mark(*_place(m), state="dismissed", spelled_out=m.spelled_out) for m in analysis.dismissed
    ]
    return sorted(marks, key=lambda mark: mark.start)


def _ordinary(mark: Mark) -> Mark:
    return replace(mark, ordinary=True, state="chosen" if mark.state == "chosen" else "ordinary")


def _place(mention: Mention) -> tuple[int, int, str, str]:
    return mention.start, mention.end, mention.text, mention.abbreviation


def _term(expansion: Expansion | None, language: str) -> str:
    term = expansion.terms.get(language) if expansion else None
    return term.full if term else ""


def _mark(reading: Reading, language: str, recalled: bool) -> Mark:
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
    state = "recalled" if recalled else "doubtful" if reading.doubtful else reading.basis
    return Mark(
        *_place(reading.mention),
        state="words" if reading.mention.spelled_out else state,
        spelled_out=reading.mention.spelled_out,
        expansion=reading.expansion.text if reading.expansion else "",
        term=_term(reading.expansion, language),
        confidence=round(reading.confidence, 4),
        alternatives=alternatives,
    )


def _urgency(mark: Mark) -> tuple[int, float]:
    return list(STATES).index(mark.state), mark.confidence


def meanings(marks: Iterable[Mark]) -> list[Meaning]:
    """In the order in which the text first has them. Ordinary ones are shown only in the text."""
    groups: dict[tuple[str, str, bool], list[Mark]] = {}
    for mark in (mark for mark in marks if mark.state != "ordinary"):
        groups.setdefault(mark.meaning, []).append(mark)
    return [Meaning(min(group, key=_urgency), len(group)) for group in groups.values()]


def table(marks: Iterable[Mark]) -> list[Meaning]:
    """The doubtful first."""
    return sorted(meanings(marks), key=lambda meaning: _urgency(meaning.mark))


def to_settle(marks: Iterable[Mark]) -> list[Meaning]:
    """The doubtful and the unknown, the most frequent first."""
    return sorted(meanings(mark for mark in marks if mark.unsettled), key=lambda m: -m.count)


def choices_for_row(mark: Mark, marks: Sequence[Mark], expansion: str | None) -> list[Choice]:
    """Give an expansion to the mentions that mean what `mark` does, and to no others."""
    namesakes = [other for other in marks if other.meaning[0] == mark.meaning[0]]
    alike = [other for other in namesakes if other.meaning == mark.meaning]
    if len(alike) == len(namesakes):
        return [Choice(mark.abbreviation, expansion)]
    return [Choice(other.abbreviation, expansion, other.start) for other in alike]


def revise(choices: Sequence[Choice], *made: Choice, undo: bool = False) -> list[Choice]:
    """The choices once those `made`, all for one abbreviation, have replaced those that they cover.

    With `undo` they are taken back instead. For a mention with no choice of its own, that takes
    back the choice for all mentions.
    """
    short, places = key(made[0].abbreviation), {choice.start for choice in made}
    rivals = [old for old in choices if key(old.abbreviation) == short]
    covered = {old for old in rivals if None in places or old.start in places}
    if undo and not covered:
        covered = {old for old in rivals if old.start is None}
    kept = [old for old in choices if old not in covered]
    return kept if undo else [*kept, *made]
