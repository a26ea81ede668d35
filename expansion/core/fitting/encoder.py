"""Fine-tunes MiniLM to put a sentence with a masked name close to that name. Needs torch."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from more_itertools import chunked, divide
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from expansion.core.embeddings import encoder
from expansion.core.fitting.masked import Words, phrase
from expansion.core.glossary import Expansion, key

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 48
RATE = 1.5e-4
WARM_UP = 0.04
#: Cosines are multiplied by this before the softmax.
SCALE = 20
#: The share of batches in which an expansion is followed by its description.
DESCRIBED = 0.3
#: The lowest of the six layers stay as they are, which leaves time for more examples.
FROZEN_LAYERS = 2
CHECKPOINT_SECONDS = 240


@dataclass(frozen=True)
class Example:
    sentence: str
    right: Expansion
    #: Another expansion of the same abbreviation, if it has one that the corpus uses.
    rival: Expansion | None


def examples(sentences: Mapping[Words, list[str]], known: Sequence[Expansion]) -> list[Example]:
    random = Random(0)
    named: dict[Words, list[Expansion]] = defaultdict(list)
    rivals: dict[str, list[tuple[Words, Expansion]]] = defaultdict(list)
    for expansion in known:
        if (name := phrase(expansion)) in sentences:
            named[name].append(expansion)
            rivals[key(expansion.abbreviation)] += [(name, expansion)] * len(sentences[name])
    found = []
    for name, expansions in named.items():
        for sentence in sentences[name]:
            right = random.choice(expansions)
            drawn = random.choices(rivals[key(right.abbreviation)], k=8)
            found.append(Example(sentence, right, next((e for n, e in drawn if n != name), None)))
    return found


def _batches(found: Sequence[Example]) -> Iterator[list[Example]]:
    """Endless batches, each of sentences of about one length, so that little is padding."""
    random = Random(0)
    while True:
        for part in chunked(random.sample(found, len(found)), BATCH * 40):
            batches = list(chunked(sorted(part, key=lambda e: len(e.sentence)), BATCH))
            yield from random.sample(batches, len(batches))


class _Unpadded(torch.nn.Module):
    """The network for texts of equal length, which need no attention mask."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: torch.Tensor) -> Any:
        states = self.model.embeddings(pieces, torch.zeros_like(pieces))
        return self.model.encoder(states).last_hidden_state


class Trainer:
    def __init__(self, checkpoint: Path, base: str = BASE) -> None:
        torch.set_num_threads(1)
        self._checkpoint = checkpoint
        self._tokenizer: Any = AutoTokenizer.from_pretrained(base)
        # It stays in evaluation mode: dropout is slow, and one pass over the data cannot overfit.
        # On a processor, plain attention trains a third faster than torch's fused kind.
        self._model: Any = AutoModel.from_pretrained(
            base, add_pooling_layer=False, attn_implementation="eager"
        ).eval()
        self._model.embeddings.requires_grad_(False)
        self._model.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        learning = [p for p in self._model.parameters() if p.requires_grad]
        self._optimizer = torch.optim.AdamW(learning, RATE, betas=(0.9, 0.98), fused=True)
        self.steps, self.seconds = 0, 0.0
        if checkpoint.exists():
            weights, moments, self.steps, self.seconds = torch.load(checkpoint)
            self._model.load_state_dict(weights)
            self._optimizer.load_state_dict(moments)

    def train(self, found: Sequence[Example], seconds: float, say: Callable[[str], None]) -> None:
        """Train until `seconds` have passed in all, counting those of the checkpoint."""
        random, losses = Random(self.steps), []
        began, saved = time.monotonic() - self.seconds, self.seconds
        half_precision = torch.cpu._is_avx512_bf16_supported()
        for step, batch in enumerate(_batches(found)):
            if self.seconds >= seconds:
                return
            if step < self.steps:
                continue
            done = self.seconds / seconds
            self._optimizer.param_groups[0]["lr"] = RATE * min(done / WARM_UP + 0.02, 1 - done)
            with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
                loss = self._loss(batch, described=random.random() < DESCRIBED)
            loss.backward()
            self._optimizer.step()
            self._optimizer.zero_grad()
            losses.append(loss.item())
            self.steps, self.seconds = step + 1, time.monotonic() - began
            if self.seconds >= min(saved + CHECKPOINT_SECONDS, seconds):
                self._save()
                mean = sum(losses) / len(losses)
                say(f"{self.seconds / 60:.0f} min, {self.steps * BATCH} examples, loss {mean:.3f}")
                saved, losses = self.seconds, []

    def _loss(self, batch: Sequence[Example], described: bool) -> Any:
        """Each sentence must pick its expansion from the batch's expansions and their rivals."""
        labels = {
            e.text.lower(): f"{e.text}: {e.description}" if described and e.description else e.text
            for example in batch
            for e in (example.rival, example.right)
            if e
        }
        names = sorted(labels, key=lambda name: len(labels[name]))
        groups = filter(None, ([labels[name] for name in part] for part in divide(3, names)))
        meanings = torch.cat([self.vectors(group, encoder.LABEL_PIECES) for group in groups])
        sentences = self.vectors([example.sentence for example in batch], encoder.MAX_PIECES)
        rights = torch.tensor([names.index(example.right.text.lower()) for example in batch])
        with torch.autocast("cpu", enabled=False):
            return functional.cross_entropy(SCALE * sentences @ meanings.T, rights)

    def vectors(self, texts: list[str], pieces: int) -> torch.Tensor:
        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=pieces, return_tensors="pt"
        )
        present = inputs["attention_mask"]
        masks = inputs["input_ids"] == self._tokenizer.mask_token_id
        shares = present / present.sum(1, keepdim=True) + encoder.MASK_SHARE * masks
        states = self._model(**inputs).last_hidden_state.float()
        return functional.normalize((states * shares[..., None]).sum(1))

    def export(self, folder: Path) -> None:
        """Write the tokenizer, and the network in ONNX with its weights rounded to a byte each."""
        from onnxruntime.quantization import QuantType, quantize_dynamic

        whole = self._checkpoint.with_name(encoder.NETWORK)
        torch.onnx.export(
            _Unpadded(self._model).eval(),
            (torch.ones((1, 8), dtype=torch.int64),),
            whole,
            input_names=["pieces"],
            dynamic_axes={"pieces": {0: "texts", 1: "length"}},
            dynamo=False,
        )
        # Seven bits of each byte, since processors without VNNI overflow on eight.
        quantize_dynamic(
            whole,
            folder / encoder.NETWORK,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
        self._tokenizer.backend_tokenizer.save(str(folder / encoder.TOKENIZER), pretty=False)

    def _save(self) -> None:
        draft = self._checkpoint.with_suffix(".part")
        state = self._model.state_dict(), self._optimizer.state_dict(), self.steps, self.seconds
        torch.save(state, draft)
        draft.replace(self._checkpoint)
