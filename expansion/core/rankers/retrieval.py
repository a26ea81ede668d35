"""The ranker of the ICE-TEA paper, sections 2.2 and 4.1."""

from collections.abc import Sequence
from math import exp

from expansion.core.analysis import Mention
from expansion.core.rankers.base import Question, Score, ScoringRanker
from expansion.core.rankers.document import Document

WINDOW = 10
QUERY_TERMS = 50


def context_query(document: Document, mentions: Sequence[Mention]) -> list[str]:
    """Ten words each side of every mention: the fifty most frequent in the document."""
    pooled = dict.fromkeys(
        term
        for mention in mentions
        for term in (*document.before(mention, WINDOW), *document.after(mention, WINDOW))
    )
    for own in {mention.text.lower() for mention in mentions}:
        pooled.pop(own, None)
    return sorted(pooled, key=lambda term: -document.frequencies[term])[:QUERY_TERMS]


class Retrieval(ScoringRanker):
    """The expansion of the context that best answers the query."""

    def score(self, document: Document, question: Question) -> list[Score]:
        query = context_query(document, question.mentions)
        likelihoods = self.index.search(question.expansions, query)
        profiles = self.index.profiles(question.expansions)
        best = max(likelihoods)
        return [
            Score(exp(likelihood - best), document.words(profile.matches(query)))
            for likelihood, profile in zip(likelihoods, profiles, strict=True)
        ]
