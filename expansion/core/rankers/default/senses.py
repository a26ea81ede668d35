"""Telling which mentions of an abbreviation have another meaning than the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from math import exp

from expansion.core.embeddings.encoder import Encoder
from expansion.core.glossary import KNOWN_IN_FIELD
from expansion.core.rankers.default.contest import Contest
from expansion.core.rankers.default.field import standing
from expansion.core.rankers.default.passage import own_places, pooled
from expansion.core.rankers.document import Document

#: A mention may switch to one of the text's likeliest meanings, or of the well-known ones.
LIKELIEST, RIVALS = 3, 6
#: The log odds by which a mention's own sentence must favour another meaning. A clause has fewer
#: words to show it with.
CLEAR_IN_SENTENCE, CLEAR_IN_CLAUSE = 2.5, 2.0
#: The log odds for a meaning whose own words stand there: "the PM of the project" has half of them.
NAMED = 4.0
#: The log odds from which the encoder is asked whether it does.
HINT = 0.5
#: The log odds that a change is real, when it only just passes. It is then shown as doubtful.
BARELY = 0.75


def split(
    whole: Contest, document: Document, reader: Callable[[], Encoder | None]
) -> list[Contest]:
    """The contest for each mention. All share `whole`, unless a clause clearly means another.

    `reader` gives the encoder for as long as the text's allowance of readings lasts.
    """
    mentions = whole.question.mentions
    ordered = [whole.candidates[place] for place in whole.order]
    known = (c for c in ordered[LIKELIEST:] if standing(c.expansion) >= KNOWN_IN_FIELD)
    rivals = [*ordered[:LIKELIEST], *known][:RIVALS]
    places = own_places(document, mentions)
    sentences = list(map(document.sentence, mentions))
    sharing = Counter(sentences)
    sides = [
        _side(
            replace(whole, passage=own, candidates=rivals),
            CLEAR_IN_CLAUSE if sharing[sentence] > 1 else CLEAR_IN_SENTENCE,
            reader,
        )
        for own, sentence in zip(places, sentences, strict=True)
    ]
    groups = defaultdict(list)
    for (side, margin), own in zip(sides, places, strict=True):
        groups[side].append((own, margin))
    if len(groups) == 1:
        return [whole] * len(mentions)
    apart = {}
    for side, group in groups.items():
        passages, margins = zip(*group, strict=True)
        apart[side] = replace(whole, passage=pooled(passages))
        if side and 0 in groups:
            # The usual meaning would win here again by its prior, so it does not compete.
            others = [c for c in whole.candidates if c is not rivals[0]]
            chance = 1 / (1 + exp(min(max(margins) + BARELY, 30)))
            apart[side] = replace(
                apart[side], candidates=others, otherwise=(rivals[0].expansion, chance)
            )
    return [apart[side] for side, _ in sides]


def _side(own: Contest, clear: float, reader: Callable[[], Encoder | None]) -> tuple[int, float]:
    """The candidate that fits one place, and by what margin. The first is the document's choice."""
    odds = _odds(own)
    if max(odds) - odds[0] >= HINT and (model := reader()):
        odds = _odds(own, model)
    margin = max(odds) - odds[0] - clear
    return (odds.index(max(odds)), margin) if margin >= 0 else (0, 0.0)


def _odds(own: Contest, model: Encoder | None = None) -> list[float]:
    names = (candidate.meaning.name_terms for candidate in own.candidates)
    return [
        odds + NAMED * len(name & own.passage.weights.keys()) / max(len(name), 2)
        for odds, name in zip(own.by_passage(model), names, strict=True)
    ]
