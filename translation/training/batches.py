"""An endless stream of examples, packed into batches of one shape so that a GPU stays busy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch.utils.data import IterableDataset

from translation.core.engines.hints import Hints
from translation.training.corpora import Corpus
from translation.training.readers import Pair
from translation.training.recipe import Schedule, TrainingError
from translation.training.variations import NUMBER, Variations, join
from translation.training.vocabulary import END, START, tag

#: Pieces in a row of sources, which hints lengthen, and of targets. A longer sentence is left out.
LENGTH, TARGET_LENGTH = 160, 116
#: A batch is one tensor of these planes. A segment numbers a row's sentences from 1.
PLANES = 7
SOURCE, SOURCE_POSITION, SOURCE_SEGMENT, TARGET, TARGET_POSITION, TARGET_SEGMENT, LABEL = range(7)
Example = tuple[list[int], list[int]]

_POSITIONS = np.arange(LENGTH)
#: The share of hints that are withheld, as some words that the engine meets will have none.
_WITHHELD = 0.1
#: The share whose word gives way to another, so that a word learned by heart cannot stand in.
_DISGUISED = 0.2
_MOST_MISSES = 2000
#: Up to this many characters, the lengths of the two sides say little.
_PHRASE = 40


class Batches(IterableDataset[torch.Tensor]):
    def __init__(
        self,
        corpora: Sequence[Corpus],
        languages: Sequence[str],
        variations: Variations,
        vocabulary: SentencePieceProcessor,
        schedule: Schedule,
        hints: Hints | None = None,
    ) -> None:
        self._choices = [(c, x) for c in corpora for x in c.targets if x in languages and c.pairs]
        self._weights = list(accumulate(len(c.pairs) * c.source.weight for c, _ in self._choices))
        #: For each corpus, the pairs that this pass over it has yet to draw.
        self._unseen: defaultdict[int, list[Pair]] = defaultdict(list)
        self._variations = variations
        self._vocabulary = vocabulary
        self._schedule = schedule
        self._hints = hints or Hints()
        self._rare = [word for word, hint in self._hints.entries.items() if hint and word.isalpha()]
        self._random = variations.random

    def __iter__(self) -> Iterator[torch.Tensor]:
        # Each worker process starts from a copy of one generator.
        self._random.seed(int(torch.randint(2**62, ())))
        return pack(self._examples(), self._schedule.rows)

    def _examples(self) -> Iterator[Example]:
        misses = 0
        while misses < _MOST_MISSES:
            example = self._draw()
            misses = 0 if example else misses + 1
            if example:
                yield example
        raise TrainingError(
            "No pair can be learned from. Give sentences of up to about 80 words, not paragraphs."
        )

    def _draw(self) -> Example | None:
        chance = self._random.random
        [(corpus, language)] = self._random.choices(self._choices, cum_weights=self._weights)
        pair, kind = self._next(corpus), corpus.source.kind
        if (kind == "synthetic" and not plausible(pair)) or _made_a_question(pair):
            return None
        if _shorter(pair, self._schedule.shortest):
            return None
        terse = language == "ar" and _shorter(pair, self._schedule.terse)
        if kind not in ("terms", "names"):
            if chance() < 0.08:
                joined = join([pair, self._random.choice(corpus.pairs)])
                pair = joined if len(joined[0]) < 3 * TARGET_LENGTH else pair
            pair, kind = self._vary(pair, kind, language)
        # Text is translated under the general tag, which so learns from every kind.
        if kind != "unpunctuated" and chance() < 0.15:
            kind = "general"
        # Like software text, a terse translation should teach words but not set the style.
        if terse and kind == "general":
            kind = "software"
        source, target = pair if language == "ar" else pair[::-1]
        # Other ways to cut a word teach its spelling, which names and rare words depend on.
        recut = chance() < self._schedule.recut
        # A list of names is there to teach how to spell those that have no hint.
        if language == "ar" and not recut and corpus.source.kind != "names":
            source = self._hints.add(source, self._hinted)
        pieces = self._vocabulary.encode(source, enable_sampling=recut, alpha=0.3)
        example = (
            [self._vocabulary.piece_to_id(tag(language, kind)), *pieces, END],
            [START, *self._vocabulary.encode(target), END],
        )
        return example if len(example[0]) <= LENGTH and len(example[1]) <= TARGET_LENGTH else None

    def _next(self, corpus: Corpus) -> Pair:
        unseen = self._unseen[id(corpus)]
        if not unseen:
            unseen.extend(self._random.sample(corpus.pairs, len(corpus.pairs)))
        return unseen.pop()

    def _hinted(self, word: str, hint: str) -> str:
        draw = self._random.random()
        if draw < _WITHHELD:
            return word
        if draw < _WITHHELD + _DISGUISED and self._rare and not word.isupper():
            other = self._random.choice(self._rare)
            word = other.lower() if word.islower() else other.title()
        return f"{word} {hint}"

    def _vary(self, pair: Pair, kind: str, language: str) -> tuple[Pair, str]:
        vary, draw = self._variations, self._random.random()
        bound = 0.03
        if draw < bound:
            return vary.terms(pair), "terms"
        shares = [(0.04, vary.names), (0.05, vary.numbers), (0.025, vary.codes)]
        if language == "ar":
            shares += [(0.17, vary.placeholders), (0.01, vary.lists), (0.03, vary.supplied_terms)]
        for share, change in shares:
            bound += share
            if draw < bound:
                return change(pair), kind
        return pair, kind


def plausible(pair: Pair) -> bool:
    """Whether a back-translation has a likely length and adds or loses no long number."""
    english, arabic = ({n for n in NUMBER.findall(side) if len(n) > 1} for side in pair)
    return english == arabic and 0.6 * len(pair[1]) < len(pair[0]) < 2 * len(pair[1])


def _shorter(pair: Pair, share: float) -> bool:
    return len(pair[0]) > _PHRASE and len(pair[1]) < share * len(pair[0])


def _made_a_question(pair: Pair) -> bool:
    """Translators of quizzes ask what the original states. The engine must not learn to."""
    return "؟" in pair[1] and "?" not in pair[0]


def pack(examples: Iterator[Example], rows: int) -> Iterator[torch.Tensor]:
    """Puts each example in the first row with room on both sides."""
    waiting: list[Example] = []
    while True:
        batch = np.zeros((PLANES, rows, LENGTH), np.int32)
        sources, targets = np.zeros(rows, np.int32), np.zeros(rows, np.int32)
        counts = [0] * rows
        queue, waiting = waiting, []
        while len(waiting) <= rows // 2:
            source, target = queue.pop() if queue else next(examples)
            m, n = len(source), len(target) - 1
            room = (sources <= LENGTH - m) & (targets <= TARGET_LENGTH - n)
            row = int(room.argmax())
            if not room[row]:
                waiting.append((source, target))
                continue
            counts[row] += 1
            left, right = int(sources[row]), int(targets[row])
            batch[SOURCE, row, left : left + m] = source
            batch[SOURCE_POSITION, row, left : left + m] = _POSITIONS[:m]
            batch[SOURCE_SEGMENT, row, left : left + m] = counts[row]
            batch[TARGET, row, right : right + n] = target[:-1]
            batch[TARGET_POSITION, row, right : right + n] = _POSITIONS[:n]
            batch[TARGET_SEGMENT, row, right : right + n] = counts[row]
            batch[LABEL, row, right : right + n] = target[1:]
            sources[row], targets[row] = left + m, right + n
        yield torch.from_numpy(batch)
