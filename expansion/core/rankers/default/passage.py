"""What a text says around one mention, or around several that share a meaning."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from statistics import fmean

from expansion.core.analysis import Mention
from expansion.core.embeddings.words import Vectors, word_vectors
from expansion.core.index.vocabulary import terms
from expansion.core.rankers.document import Document
from expansion.core.rankers.retrieval import QUERY_TERMS

REACH = 20
#: A word counts half at this many terms from the mention, and less in another sentence.
HALF_DISTANCE = 8
OTHER_SENTENCE = 0.4
#: Words that MiniLM reads on each side of a mention.
WINDOW_WORDS = 18

_THE = re.compile(r"\bthe\s+$", re.IGNORECASE)
_COUNTED = re.compile(r"\b(?:an?|my|your|his|her|our|their|each|every|any)\s+$", re.IGNORECASE)
_NUMBER = re.compile(r"(\d[\d.,:]*(?<=\d)|\bcentury|\bmillennium)\s?$", re.IGNORECASE)
#: Numbers are not indexed, so these words stand in for them.
_CUES = (
    (re.compile(r"(?:0?\d|1[0-2])|[0-2]?\d[:.][0-5]\d"), ("clock", "time")),
    (re.compile(r"\d{2,5}|\d\d?,\d00|\D+"), ("year", "era")),
)


@dataclass(frozen=True)
class Passage:
    #: The terms nearby, each with a weight up to 1, and as the text writes them.
    weights: dict[str, float]
    spelling: dict[str, str]
    #: The abbreviation as the text writes it.
    abbreviation: str
    #: Running text around the first mention.
    window: str
    #: The shares of the mentions that follow "the"; are plural or follow "a"; follow a number.
    after_the: float
    counted: float
    after_number: float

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


def around(document: Document, mention: Mention, other_sentences: bool = True) -> Passage:
    sentence = document.sentence(mention)
    own = terms(f"{mention.text} {mention.abbreviation}")
    weights: dict[str, float] = {}
    for side, in_sentence in (
        (document.before(mention, REACH), document.count(sentence.start, mention.start)),
        (document.after(mention, REACH), document.count(mention.end, sentence.end)),
    ):
        for distance, term in enumerate(side if other_sentences else side[:in_sentence]):
            weight = HALF_DISTANCE / (HALF_DISTANCE + distance)
            if distance >= in_sentence:
                weight *= OTHER_SENTENCE
            if term not in own:
                weights[term] = max(weight, weights.get(term, 0.0))
    spelling = {term: document.spelling[term] for term in weights}
    left = document.text[max(sentence.start, mention.start - 200) : mention.start]
    right = document.text[mention.end : min(sentence.end, mention.end + 200)]
    if number := _NUMBER.search(left[-30:]):
        cues = next((words for shape, words in _CUES if shape.fullmatch(number[1])), ())
        weights |= dict.fromkeys(cues, 1.0)
        spelling = dict.fromkeys(cues, number[1]) | spelling
    window = [*left.split()[-WINDOW_WORDS:], mention.text, *right.split()[:WINDOW_WORDS]]
    return Passage(
        weights,
        spelling,
        mention.abbreviation,
        " ".join(window),
        after_the=bool(_THE.search(left[-30:])),
        counted=mention.plural or bool(_COUNTED.search(left[-30:])),
        after_number=bool(number),
    )


def pooled(passages: Sequence[Passage]) -> Passage:
    """As in the paper's query, the fifty strongest terms of all the mentions."""
    if len(passages) == 1:
        return passages[0]
    totals: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for passage in passages:
        totals.update(passage.weights)
        spelling |= passage.spelling
    return Passage(
        {term: min(weight, 1.0) for term, weight in totals.most_common(QUERY_TERMS)},
        spelling,
        passages[0].abbreviation,
        passages[0].window,
        fmean(passage.after_the for passage in passages),
        fmean(passage.counted for passage in passages),
        fmean(passage.after_number for passage in passages),
    )
