"""The result of an evaluation. `dataclasses.asdict` makes it JSON."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Score:
    value: float
    #: Half the width of the bootstrap's 95% interval.
    margin: float
    #: The difference from LT, and its p-value by paired bootstrap (None for LT itself, and
    #: when there are too few lines for one).
    gain: float
    p: float | None


@dataclass(frozen=True)
class MentionCounts:
    """What became of the mentions, as the reference translation tells it."""

    right: int
    #: The output has the expansion that was inferred, and the reference cannot say if it is right.
    unconfirmed: int
    latin: int
    dropped: int
    wrong: int

    @property
    def share_right(self) -> float:
        return self.right / (sum(astuple(self)) or 1)


@dataclass(frozen=True)
class Row:
    name: str
    bleu: Score
    chrf: Score
    #: For how many sentences with a mention each method was chosen.
    chosen: dict[str, int]
    mentions: MentionCounts

    @property
    def choices(self) -> str:
        return ", ".join(f"{method} {count}" for method, count in self.chosen.items() if count)


@dataclass(frozen=True)
class Report:
    language: str
    engine: str
    language_model: str | None
    ranker: str
    style: str
    lines: int
    #: Only the lines that have a mention are scored.
    lines_scored: int
    mentions: int
    #: LT first, then the rest of Table 4, "Default" and "Oracle".
    rows: tuple[Row, ...]
    #: The same rows with stored terms switched off.
    rows_without_terms: tuple[Row, ...]
    bleu_signature: str
    chrf_signature: str
    #: Sentences for which the engine gave no translation. They lower every row's scores.
    untranslated: int = 0
