"""What every ranker is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from expansion.core.analysis import Mention, Option
from expansion.core.glossary import Expansion
from expansion.core.index.contexts import ContextIndex
from expansion.core.rankers.document import Document

SHOWN_EVIDENCE = 5


@dataclass(frozen=True)
class Question:
    """One abbreviation in one document."""

    mentions: tuple[Mention, ...]
    #: Never empty.
    expansions: tuple[Expansion, ...]
    #: The answer is known to be among the expansions.
    closed: bool = False
    #: The text defines it, so a ranking only fills in the options.
    defined: bool = False
    #: The names of the glossaries whose expansions are favoured.
    prefer: frozenset[str] = frozenset()
    #: Someone is typing, so a good answer at once is better than the best one later.
    quick: bool = False


@dataclass(frozen=True)
class Ranking:
    """The answer for one mention."""

    #: Best first.
    options: tuple[Option, ...] = ()
    #: False when even the best does not fit.
    fits: bool = False


@dataclass(frozen=True)
class Score:
    #: Not negative; higher is better.
    value: float
    evidence: tuple[str, ...] = ()


class Ranker(ABC):
    """Made once for each `Expander`, and called from several threads."""

    def __init__(self, index: ContextIndex, home: Path) -> None:
        self.index = index
        self.home = home

    @abstractmethod
    def rank(self, document: Document, questions: Sequence[Question]) -> list[list[Ranking]]:
        """For each question, a ranking for each of its mentions."""

    def notices(self) -> tuple[str, ...]:
        """What the user should know about its answers."""
        return ()


class ScoringRanker(Ranker):
    """Gives all mentions of an abbreviation one meaning, and always answers.

    A confidence is an expansion's share of the scores. Of equal scores the first wins.
    """

    @abstractmethod
    def score(self, document: Document, question: Question) -> Sequence[Score]:
        """A score for each of the question's expansions."""

    def rank(self, document: Document, questions: Sequence[Question]) -> list[list[Ranking]]:
        return [[self._ranking(document, q)] * len(q.mentions) for q in questions]

    def _ranking(self, document: Document, question: Question) -> Ranking:
        scores = self.score(document, question)
        total = sum(score.value for score in scores)
        options = [
            Option(
                expansion,
                score.value / total if total else 1 / len(scores),
                score.evidence[:SHOWN_EVIDENCE],
            )
            for expansion, score in zip(question.expansions, scores, strict=True)
        ]
        return Ranking(tuple(sorted(options, key=lambda option: -option.confidence)), fits=True)
