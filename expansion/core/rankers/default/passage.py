"""What a text says around one mention, or around several that share a meaning."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from expansion.core.analysis import Mention, Span
from expansion.core.embeddings.encoder import MASK, WINDOW_WORDS
from expansion.core.embeddings.words import Vectors, word_vectors
from expansion.core.index.vocabulary import terms
from expansion.core.rankers.document import Document
from expansion.core.rankers.retrieval import QUERY_TERMS

REACH = 20
#: A word counts half at this many terms from the mention, and less in another sentence.
HALF_DISTANCE = 8
OTHER_SENTENCE = 0.4
#: Of several mentions with one meaning, the encoder reads those with the most words around them.
WINDOWS = 2

_BEFORE = re.compile(
    r"""\b(?:(?P<the>the)|(?P<counted>an?|my|your|his|her|our|their|each|every|any))\s+\Z
    | (?P<number>\d[\d.,:]*(?<=\d)|\bcentury|\bmillennium)\s?\Z""",
    re.VERBOSE | re.IGNORECASE,
)
#: Numbers are not indexed, so these words stand in for them.
_CUES = (
    (re.compile(r"(?:0?\d|1[0-2])|[0-2]?\d[:.][0-5]\d"), ("clock", "time")),
    (re.compile(r"\d{2,5}|\d\d?,\d00|\D+"), ("year", "era")),
)
#: Where to part two mentions in one sentence, best first.
_CLAUSE_BREAKS = [
    re.compile(r"[;:]|\s(?=(?:that|but|while|whereas|because|although|when|after|before|if)\s)"),
    re.compile(r",|\s(?=(?:and|or|who|which|so)\s)"),
    re.compile(r"\s(?=(?:at|in|on|to|by|for|from|with|about|the|an?)\s)"),
]


class Shape(NamedTuple):
    #: The abbreviation as the text writes it.
    abbreviation: str
    #: The shares of the mentions that follow "the"; are plural or follow "a"; follow a number.
    after_the: float
    counted: float
    after_number: float


@dataclass(frozen=True)
class Passage:
    #: The terms nearby, each with a weight up to 1, and as the text writes them.
    weights: dict[str, float]
    spelling: dict[str, str]
    shape: Shape
    #: Running text, with a mask in the mention's place.
    windows: tuple[str, ...]

    @cached_property
    def amount(self) -> float:
        return sqrt(sum(self.weights.values()))

    @cached_property
    def vector(self) -> Vectors:
        return word_vectors().bag(self.weights)

    @cached_property
    def words(self) -> Vectors:
        """The vectors of the terms that have one."""
        return word_vectors().vectors(word_vectors().known(self.weights)[0])

    @cached_property
    def salience(self) -> Vectors:
        """How much each of `words` counts."""
        return word_vectors().known(self.weights)[1]


def _before(document: Document, mention: Mention) -> re.Match[str] | None:
    return _BEFORE.search(document.text, max(0, mention.start - 14), mention.start)


def shape_of(document: Document, mentions: Sequence[Mention]) -> Shape:
    the = counted = number = 0
    for mention in mentions:
        kind = found.lastgroup if (found := _before(document, mention)) else None
        the += kind == "the"
        counted += mention.plural or kind == "counted"
        number += kind == "number"
    size = len(mentions)
    return Shape(mentions[0].abbreviation, the / size, counted / size, number / size)


def around(document: Document, mention: Mention, only: Span | None = None) -> Passage:
    """The words around a mention, or `only` those in a stretch of its sentence."""
    sentence = only or document.sentence(mention)
    own = terms(f"{mention.text} {mention.abbreviation}")
    weights: dict[str, float] = {}
    for side, in_sentence in (
        (document.before(mention, REACH), document.count(sentence.start, mention.start)),
        (document.after(mention, REACH), document.count(mention.end, sentence.end)),
    ):
        for distance, term in enumerate(side[:in_sentence] if only else side):
            weight = HALF_DISTANCE / (HALF_DISTANCE + distance)
            if distance >= in_sentence:
                weight *= OTHER_SENTENCE
            if term not in own:
                weights[term] = max(weight, weights.get(term, 0.0))
    spelling = {term: document.spelling[term] for term in weights}
    if (found := _before(document, mention)) and (number := found["number"]):
        cues = next((words for shape, words in _CUES if shape.fullmatch(number)), ())
        weights |= dict.fromkeys(cues, 1.0)
        spelling = dict.fromkeys(cues, number) | spelling
    left = document.text[max(sentence.start, mention.start - 200) : mention.start]
    right = document.text[mention.end : min(sentence.end, mention.end + 200)]
    # The encoder learned from sentences without their full stop.
    right = "'s " * mention.possessive + right.removesuffix(".")
    before, after = (side.replace(MASK, " ").split() for side in (left, right))
    window = " ".join([*before[-WINDOW_WORDS:], MASK, *after[:WINDOW_WORDS]])
    return Passage(weights, spelling, shape_of(document, [mention]), (window,))


def own_places(document: Document, mentions: Sequence[Mention]) -> list[Passage]:
    """Each mention's sentence, or its clause where the abbreviation recurs in the sentence."""
    sentences = list(map(document.sentence, mentions))
    starts, ends = [s.start for s in sentences], [s.end for s in sentences]
    for n, (one, other) in enumerate(pairwise(mentions)):
        if sentences[n] == sentences[n + 1]:
            found = ([*b.finditer(document.text, one.end, other.start)] for b in _CLAUSE_BREAKS)
            if breaks := next(filter(None, found), None):
                ends[n] = starts[n + 1] = breaks[-1].start()
    return [
        around(document, m, Span(*edges)) for m, *edges in zip(mentions, starts, ends, strict=True)
    ]


def pooled(passages: Sequence[Passage]) -> Passage:
    """As in the paper's query, the fifty strongest terms of all the mentions."""
    if len(passages) == 1:
        return passages[0]
    totals: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for passage in passages:
        totals.update(passage.weights)
        spelling |= passage.spelling
    names, *shares = zip(*(passage.shape for passage in passages), strict=True)
    windows = dict.fromkeys(window for passage in passages for window in passage.windows)
    return Passage(
        {term: min(weight, 1.0) for term, weight in totals.most_common(QUERY_TERMS)},
        spelling,
        Shape(names[0], *(sum(column) / len(passages) for column in shares)),
        tuple(sorted(windows, key=len, reverse=True)[:WINDOWS]),
    )
