"""Query likelihood with Dirichlet smoothing, as in Indri, which the paper used."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, log1p

from expansion.core.index.vocabulary import probability

#: The weight of the collection model, in words.
MU = 2500


def gain(term: str, frequency: float) -> float:
    """What a query term adds to the log likelihood by being in a context."""
    return log1p(frequency / (MU * probability(term)))


def length_penalty(length: int) -> float:
    """What every query term loses in a context of this many words."""
    return log(MU / (MU + length))


def query_likelihood(query: Sequence[str], context: Mapping[str, int]) -> float:
    """log P(query | context) - log P(query | collection)."""
    gains = sum(gain(term, context[term]) for term in query if term in context)
    return gains + len(query) * length_penalty(sum(context.values()))


@dataclass(frozen=True, eq=False)
class Profile:
    """An expansion's contexts as counts of terms. The first is its own wording and description."""

    contexts: tuple[Mapping[str, int], ...]

    @cached_property
    def pooled(self) -> Mapping[str, int]:
        largest, *others = sorted(self.contexts, key=len, reverse=True)
        pool = dict(largest)
        for context in others:
            for term, count in context.items():
                pool[term] = pool.get(term, 0) + count
        return pool

    def best_context(self, query: Sequence[str]) -> float:
        return max(query_likelihood(query, context) for context in self.contexts)

    def matches(self, query: Iterable[str]) -> list[str]:
        """The query's terms that its contexts hold, the most telling first."""
        found = [term for term in query if term in self.pooled]
        return sorted(found, key=lambda term: -gain(term, self.pooled[term]))
