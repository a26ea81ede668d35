"""A training run, from the data to the averaged weights.

One model learns both directions. In each round it translates the text that has no translation,
and goes on to learn from the result in the opposite direction (iterative back-translation).
After the last round it learns English to Arabic alone.
"""

import logging
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import sacrebleu
import torch
from sentencepiece import SentencePieceProcessor
from torch.utils.data import DataLoader

from translation.core.engines.hints import Hints
from translation.training.batches import TARGET_SEGMENT, Batches
from translation.training.corpora import Corpus, Text
from translation.training.generation import translate
from translation.training.learner import Learner
from translation.training.model import Transformer
from translation.training.readers import Pair
from translation.training.recipe import Schedule, TrainingError
from translation.training.variations import Variations

log = logging.getLogger(__name__)

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_WARM_UP = 0.02
_DECAY = 0.85
_TEMPERATURE = 0.5
_SECONDS_BETWEEN_CHECKPOINTS = 90
_STEPS_AT_LEAST = 30


@dataclass
class Run:
    corpora: Sequence[Corpus]
    texts: Sequence[Text]
    dev: Sequence[Pair]
    vocabulary: SentencePieceProcessor
    schedule: Schedule
    minutes: float
    checkpoint: Path
    #: The fraction done: of the minutes or of the passes, whichever runs out first.
    progress: float = 0.0
    hints: Hints = field(default_factory=Hints)
    #: Whether it follows the recipe for a new engine. A run of the other kind is not resumed.
    scratch: bool = False

    def train(self, model: Transformer) -> Transformer:
        """Goes on from the checkpoint, if there is one."""
        learner = Learner(model.to(DEVICE), self.schedule.rows)
        if self.checkpoint.exists():
            self._resume(learner)
        log.info("Training %d weights on %s", sum(w.numel() for w in model.parameters()), DEVICE)
        variations = Variations(self.corpora)
        rounds = list(self.schedule.rounds) if self.texts else []
        for start, end in pairwise(sorted({0.0, *rounds, self.schedule.synthetic, 1.0})):
            if self.progress >= end:
                continue
            began = time.monotonic()
            languages = ("ar",) if start >= max(rounds, default=0) else ("ar", "en")
            synthetic = list(self._back_translate(learner, languages)) if start in rounds else []
            corpora = [*self.corpora, *synthetic]
            if start >= self.schedule.synthetic:
                corpora = [corpus for corpus in corpora if corpus.source.kind != "synthetic"]
            batches = Batches(
                corpora, languages, variations, self.vocabulary, self.schedule, self.hints
            )
            self._learn(learner, batches, sum(len(c.pairs) for c in corpora), began, end)
        return learner.average.cpu()

    def _resume(self, learner: Learner) -> None:
        state = torch.load(self.checkpoint, map_location=DEVICE)
        other = f"{self.checkpoint.parent} holds an unfinished run"
        advice = "Repeat its command, or give another --output."
        if state.get("scratch", self.scratch) != self.scratch:
            raise TrainingError(
                f"{other} {'without' if self.scratch else 'with'} --scratch or --further. {advice}"
            )
        try:
            learner.restore(state)
        except RuntimeError as error:
            raise TrainingError(f"{other} of a model of another shape. {advice}") from error
        self.progress = state["progress"]
        log.info("Resuming at %.0f%%, step %d", 100 * self.progress, learner.steps)

    def _back_translate(self, learner: Learner, languages: Sequence[str]) -> Iterator[Corpus]:
        # The last round is the longest, so it gets two samples of each sentence.
        samples = 2 // len(languages)
        for text in self.texts:
            if text.language not in languages:
                continue
            log.info("Translating back %d sentences of %s", len(text.sentences), text.language)
            real = list(text.sentences) * samples
            other = "en" if text.language == "ar" else "ar"
            sources = [self.hints.add(line) for line in real] if other == "ar" else real
            made = translate(learner.average, self.vocabulary, sources, other, _TEMPERATURE)
            english, arabic = (made, real) if other == "en" else (real, made)
            source = replace(text.source, kind="synthetic", weight=text.source.weight / samples)
            yield Corpus(list(zip(english, arabic, strict=True)), source, (text.language,))

    def _learn(
        self, learner: Learner, batches: Batches, pairs: int, began: float, end: float
    ) -> None:
        workers = min(max((os.cpu_count() or 1) - 2, 1), 14) if DEVICE == "cuda" else 0
        saved = last = began
        for batch in DataLoader(batches, batch_size=None, num_workers=workers):
            # The first step compiles, which the clock does not count.
            first = not learner.steps
            loss = learner.step(batch, self._rate(learner.steps), self._sampled())
            now = time.monotonic()
            seen = int(batch[TARGET_SEGMENT].numpy().max(1).sum())
            self.progress += max(
                0 if first else (now - last) / (60 * self.minutes),
                min(seen / (pairs * self.schedule.passes), 1 / _STEPS_AT_LEAST),
            )
            last = now
            if self.progress >= end or now - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                self._save(learner, float(loss))
                saved = now
            if self.progress >= end:
                return

    def _sampled(self) -> bool:
        return self.progress < self.schedule.sampled

    def _rate(self, steps: int) -> float:
        rising = min(self.progress / _WARM_UP, (steps + 1) / 10)
        return self.schedule.learning_rate * max(0, min(rising, 1, (1 - self.progress) / _DECAY))

    def _save(self, learner: Learner, loss: float) -> None:
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(learner.state() | {"progress": self.progress, "scratch": self.scratch}, partial)
        partial.replace(self.checkpoint)
        report = f"{min(self.progress, 1):4.0%}  step {learner.steps}  loss {loss:.2f}"
        if self.dev:
            english, arabic = zip(*self.dev, strict=True)
            hinted = [self.hints.add(line) for line in english]
            output = translate(learner.average, self.vocabulary, hinted, "ar")
            report += f"  dev chrF {sacrebleu.corpus_chrf(output, [arabic]).score:.1f}"
        log.info(report)
