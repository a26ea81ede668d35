"""From features to probabilities: a softmax over a mention's expansions and "none of these"."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import Literal

from expansion.core.glossary import Expansion
from expansion.core.index.vocabulary import DATA
from expansion.core.rankers.base import Question
from expansion.core.rankers.default.candidates import Features
from expansion.core.rankers.default.features import is_described
from expansion.core.rankers.default.field import Field

PATH = DATA / "weights.json"

#: How much has been read: only the glossary's entries, their contexts too, or the sentence too.
Depth = Literal["glance", "contexts", "encoder"]

# These log odds are fixed, not fitted, because no tuning set has curators, clients or fields.
APPROVED = 2.0
CONFIRMED = 1.5
PREFERRED = 5.0
#: For an entry in the domain of all the document's other abbreviations.
SAME_FIELD = 3.0
#: Against a merely mined or listed expansion that has an approved rival.
OUTRANKED = 2.5
#: Against "none" when a vouched expansion leads, as it seldom has contexts to show.
TRUSTED = 2.5
#: Against "none" when an abbreviation of so many letters has one expansion. Such a name is nearly
#: always right, which the tuning cases that have their answer taken away would hide.
LONE_NAME, LONE_LETTERS = 1.7, 5
#: By popularity. Most tuning labels come from spelled-out names, and nobody spells out TV or US.
FAMILIAR = {4: 0.7, 5: 1.7}


@dataclass(frozen=True)
class Weights:
    values: Mapping[str, float]

    def score(self, found: Features) -> float:
        weight = self.values.get
        return sum([weight(name, 0.0) * value for name, value in found.items() if value])


def case_name(closed: bool, depth: Depth) -> str:
    return f"{'candidates' if closed else 'glossary'}, {depth}"


@cache
def bundled_weights(closed: bool, depth: Depth) -> Weights:
    return Weights(json.loads(PATH.read_text(encoding="utf-8"))[case_name(closed, depth)])


def softmax(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    return [value / total for value in odds]


def is_vouched(expansion: Expansion, question: Question) -> bool:
    return expansion.approved or bool(question.prefer & expansion.glossaries)


def scores(
    question: Question,
    expansions: Sequence[Expansion],
    rows: Sequence[Features],
    model: Weights,
    field: Field,
) -> list[float]:
    """The log odds of each expansion and, last, of "none"."""
    curated = any(e.approved for e in expansions)
    found = [
        model.score(row)
        + (not question.closed) * FAMILIAR.get(e.popularity, 0.0)
        + SAME_FIELD * field.domains.get(e.domain, 0.0)
        + APPROVED * e.approved
        + CONFIRMED * (e.times_confirmed > 0)
        + PREFERRED * bool(question.prefer & e.glossaries)
        - OUTRANKED * (curated and not is_described(e) and not e.times_confirmed)
        for e, row in zip(expansions, rows[:-1], strict=True)
    ]
    trusted = not question.closed and is_vouched(expansions[found.index(max(found))], question)
    letters = sum(map(str.isupper, question.mentions[0].abbreviation))
    lone = not question.closed and len(expansions) == 1 and letters >= LONE_LETTERS
    return [*found, model.score(rows[-1]) - TRUSTED * trusted - LONE_NAME * lone]
