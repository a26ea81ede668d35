"""The expansions of one abbreviation, against one passage."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from expansion.core.embeddings.encoder import Encoder
from expansion.core.glossary import Expansion
from expansion.core.rankers.base import Question
from expansion.core.rankers.default import features
from expansion.core.rankers.default.candidates import Candidate, Features
from expansion.core.rankers.default.field import Field
from expansion.core.rankers.default.passage import Passage
from expansion.core.rankers.default.weights import Depth, Weights, bundled_weights, scores, softmax

#: The leading expansions that the encoder compares, of the glossary's and of given candidates.
CONTENDERS = {False: 4, True: 8}


@dataclass(frozen=True, eq=False)
class Contest:
    question: Question
    passage: Passage
    candidates: Sequence[Candidate]
    #: For mentions that stand apart: what the others mean, and the chance that these do too.
    otherwise: tuple[Expansion, float] | None = None

    @cached_property
    def _local(self) -> list[Features]:
        return [features.in_passage(self.passage, candidate) for candidate in self.candidates]

    @cached_property
    def glance_rows(self) -> list[Features]:
        expansions = [candidate.expansion for candidate in self.candidates]
        return features.at_a_glance(expansions, self.passage.shape, self.candidates[0].topic)

    @cached_property
    def rows(self) -> list[Features]:
        """The features of each candidate and, last, of "none"."""
        *glances, none = self.glance_rows
        return [
            *(
                {**glance, **c.in_document, **local}
                for c, glance, local in zip(self.candidates, glances, self._local, strict=True)
            ),
            {**none, "none: amount of context": self.passage.amount},
        ]

    def rows_read(self, model: Encoder, light: Weights) -> list[Features]:
        """The rows with the encoder's features. Those it does not read get its lowest scores."""
        *odds, _ = self._scores(self.rows, light)
        closed = self.question.closed
        leaders = sorted(range(len(odds)), key=lambda n: -odds[n])[: CONTENDERS[closed]]
        contenders = [self.candidates[n] for n in leaders]
        by_sentence = features.by_encoder(model, self.passage, contenders, closed)
        by_field = features.in_field(model, self._field, contenders)
        read = {n: {**a, **b} for n, a, b in zip(leaders, by_sentence, by_field, strict=True)}
        worst = {name: min(found[name] for found in read.values()) for name in read[leaders[0]]}
        rows = [{**row, **read.get(n, worst)} for n, row in enumerate(self.rows[:-1])]
        return [*rows, self.rows[-1]]

    @cached_property
    def probabilities(self) -> list[float]:
        return softmax(self._scores(self.rows, self._weights("contexts")))

    def probabilities_with(self, model: Encoder) -> list[float]:
        rows = self.rows_read(model, self._weights("contexts"))
        return softmax(self._scores(rows, self._weights("encoder")))

    @cached_property
    def order(self) -> list[int]:
        """The candidates' places, the likeliest first."""
        return sorted(range(len(self.candidates)), key=lambda place: -self.probabilities[place])

    def by_passage(self, model: Encoder | None = None) -> list[float]:
        """Each candidate's log odds by the passage alone, without its prior or the document."""
        if model is None:
            return list(map(self._weights("contexts").score, self._local))
        read = features.by_encoder(model, self.passage, self.candidates, self.question.closed)
        score = self._weights("encoder").score
        return [score(local) + score(more) for local, more in zip(self._local, read, strict=True)]

    @property
    def _field(self) -> Field:
        return self.candidates[0].topic.field(self.passage.shape.abbreviation)

    def _weights(self, depth: Depth) -> Weights:
        return bundled_weights(self.question.closed, depth)

    def _scores(self, rows: Sequence[Features], model: Weights) -> list[float]:
        return scores(
            self.question, [c.expansion for c in self.candidates], rows, model, self._field
        )
