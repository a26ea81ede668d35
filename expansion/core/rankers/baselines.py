"""Two rankers that ignore the context, to measure the others against."""

from dataclasses import replace
from random import Random

from expansion.core.analysis import Option
from expansion.core.rankers.base import Question, Ranking, Score, ScoringRanker
from expansion.core.rankers.document import Document


class MostFrequent(ScoringRanker):
    """The expansion that the most mined documents define."""

    def score(self, document: Document, question: Question) -> list[Score]:
        # Popularity only orders those that are defined equally often.
        return [Score(e.times_defined + e.popularity / 10) for e in question.expansions]


class RandomChoice(ScoringRanker):
    """The paper's baseline: a uniform draw, which the same text repeats."""

    def score(self, document: Document, question: Question) -> list[Score]:
        return [Score(1.0)] * len(question.expansions)

    def _ranking(self, document: Document, question: Question) -> Ranking:
        ranking = super()._ranking(document, question)
        first = question.mentions[0]
        seed = ascii(document.text[max(0, first.start - 200) : first.end + 200])
        options: list[Option] = Random(seed).sample(ranking.options, len(ranking.options))
        return replace(ranking, options=tuple(options))
