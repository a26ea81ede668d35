"""The default ranker: retrieval and a prior."""

from math import log1p

from expansion.core.rankers.base import Question, Score
from expansion.core.rankers.document import Document
from expansion.core.rankers.retrieval import Retrieval


class Default(Retrieval):
    def score(self, document: Document, question: Question) -> list[Score]:
        return [
            Score(s.value**0.5 * 3**e.popularity * (1 + log1p(e.times_defined)), s.evidence)
            for e, s in zip(question.expansions, super().score(document, question), strict=True)
        ]
