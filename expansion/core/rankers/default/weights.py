"""From features to probabilities: a softmax over a mention's expansions and "none of these"."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import exp

from expansion.core.embeddings.minilm import MiniLM
from expansion.core.index.vocabulary import DATA
from expansion.core.rankers.default import features
from expansion.core.rankers.default.candidates import Candidate, Features
from expansion.core.rankers.default.passage import Passage

PATH = DATA / "weights.json"
#: The leading expansions that MiniLM compares.
CONTENDERS = 3

# These log odds are fixed, not fitted, because no tuning set has curators or clients.
APPROVED = 2.0
CONFIRMED = 1.5
PREFERRED = 5.0
#: Against a merely mined or listed expansion that has an approved rival.
OUTRANKED = 2.5
#: Against "none" when a vouched expansion leads, as it seldom has contexts to show.
TRUSTED = 2.5
#: By popularity. Tuning labels come from spelled-out names, and nobody spells out TV or US.
FAMILIAR = {4: 0.7, 5: 1.7}


@dataclass(frozen=True)
class Weights:
    values: Mapping[str, float]

    def score(self, found: Features) -> float:
        return sum(self.values.get(name, 0.0) * value for name, value in found.items())


def case_name(closed: bool, with_minilm: bool) -> str:
    return f"{'candidates' if closed else 'glossary'}, {'with' if with_minilm else 'no'} MiniLM"


@cache
def weights(closed: bool, with_minilm: bool = False) -> Weights:
    return Weights(json.loads(PATH.read_text(encoding="utf-8"))[case_name(closed, with_minilm)])


def softmax(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    return [value / total for value in odds]


@dataclass(frozen=True, eq=False)
class Contest:
    """The expansions of one abbreviation, against one passage."""

    passage: Passage
    candidates: Sequence[Candidate]
    closed: bool
    prefer: frozenset[str] = frozenset()

    @cached_property
    def _local(self) -> list[Features]:
        return features.in_passage(self.passage, self.candidates)

    @cached_property
    def rows(self) -> list[Features]:
        """The features of each candidate and, last, of "none"."""
        short, topic = self.passage.abbreviation, self.candidates[0].topic
        return [
            *(
                {**features.prior(candidate.expansion, short), **candidate.in_document, **local}
                for candidate, local in zip(self.candidates, self._local, strict=True)
            ),
            features.against_all(self.passage, topic),
        ]

    def rows_with_minilm(self, model: MiniLM, light: Weights) -> list[Features]:
        """Add MiniLM's features. Candidates that it did not read get its lowest score."""
        *scores, _ = self._scores(self.rows, light)
        leaders = sorted(range(len(scores)), key=lambda n: -scores[n])[:CONTENDERS]
        read = {
            n: features.by_minilm(model, self.passage, self.candidates[n], self.closed)
            for n in leaders
        }
        worst = {name: min(found[name] for found in read.values()) for name in read[leaders[0]]}
        rows = [{**row, **read.get(n, worst)} for n, row in enumerate(self.rows[:-1])]
        return [*rows, self.rows[-1]]

    @cached_property
    def probabilities(self) -> list[float]:
        return softmax(self._scores(self.rows, weights(self.closed)))

    def probabilities_with(self, model: MiniLM) -> list[float]:
        rows = self.rows_with_minilm(model, weights(self.closed))
        return softmax(self._scores(rows, weights(self.closed, with_minilm=True)))

    @cached_property
    def order(self) -> list[int]:
        """The candidates' places, the likeliest first."""
        return sorted(range(len(self.candidates)), key=lambda place: -self.probabilities[place])

    def advantage(self, one: int, other: int) -> float:
        """The log odds of one candidate against another, by the passage's words and shape alone."""
        score = weights(self.closed).score
        return score(self._local[one]) - score(self._local[other])

    def is_vouched(self, candidate: Candidate) -> bool:
        return candidate.expansion.approved or bool(self.prefer & candidate.expansion.glossaries)

    @cached_property
    def _bonuses(self) -> list[float]:
        expansions = [candidate.expansion for candidate in self.candidates]
        curated = any(e.approved for e in expansions)
        return [
            (not self.closed) * FAMILIAR.get(e.popularity, 0.0)
            + APPROVED * e.approved
            + CONFIRMED * (e.times_confirmed > 0)
            + PREFERRED * bool(self.prefer & e.glossaries)
            - OUTRANKED * (curated and not features.is_described(e) and not e.times_confirmed)
            for e in expansions
        ]

    def _scores(self, rows: Sequence[Features], model: Weights) -> list[float]:
        scores = [model.score(row) + b for row, b in zip(rows[:-1], self._bonuses, strict=True)]
        leader = self.candidates[scores.index(max(scores))]
        trusted = not self.closed and self.is_vouched(leader)
        return [*scores, model.score(rows[-1]) - TRUSTED * trusted]
