"""Translates during training, thousands of sentences at a time."""

import copy
from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn.attention import sdpa_kernel

from translation.training.batches import LENGTH
from translation.training.model import KERNELS, DecoderLayer, Transformer, bias
from translation.training.vocabulary import END, PAD, START, tag


def translate(
    model: Transformer,
    vocabulary: SentencePieceProcessor,
    sentences: Sequence[str],
    language: str,
    temperature: float = 0.0,
) -> list[str]:
    """Samples each translation; at temperature 0, greedily. One that is too long is left empty."""
    device = model.positions.device
    on_gpu = device.type == "cuda"
    model = copy.deepcopy(model).eval().to(torch.bfloat16 if on_gpu else torch.float32)
    first = vocabulary.piece_to_id(tag(language))
    sources = vocabulary.encode(list(sentences))
    order = [i for i, pieces in enumerate(sources) if len(pieces) + 2 <= LENGTH]
    order.sort(key=lambda i: len(sources[i]))
    results = [""] * len(sources)
    while order:
        width = len(sources[order[-1]]) + 2
        count = (600_000 if on_gpu else 4_000) // max(width, 24)
        chunk, order = order[-count:], order[:-count]
        padded = np.full((len(chunk), width), PAD)
        for row, i in enumerate(chunk):
            padded[row, : len(sources[i]) + 2] = [first, *sources[i], END]
        with torch.no_grad(), sdpa_kernel(KERNELS):
            pieces = _decode(model, torch.from_numpy(padded).to(device), temperature)
        lengths = (pieces == END).int().argmax(1).tolist()
        outputs = [row[:n].tolist() for row, n in zip(pieces.cpu().numpy(), lengths, strict=True)]
        for i, text in zip(chunk, vocabulary.decode(outputs), strict=True):
            results[i] = text
    return results


def _decode(model: Transformer, source: Tensor, temperature: float) -> Tensor:
    rows, width = source.shape
    steps = min(LENGTH, width * 3 // 2 + 8)
    mask = bias((source != PAD)[:, None, None, :])
    memory = model.encode(source, slice(width), mask)
    layers = [cast(DecoderLayer, layer) for layer in model.decoder]
    size = (rows, model.shape.heads, steps, model.shape.width // model.shape.heads)
    caches = [
        [memory.new_zeros(size), memory.new_zeros(size), *x.cross.keys(memory)] for x in layers
    ]
    output = source.new_full((rows, steps), PAD)
    active = torch.arange(rows, device=source.device)
    latest = source.new_full((rows,), START)
    for position in range(steps):
        states = model.embed(latest[:, None], slice(position, position + 1))
        for layer, cache in zip(layers, caches, strict=True):
            states = layer.step(states, cache, position, mask)
        logits = model.logits(states[:, 0])
        if temperature:
            # The Gumbel-max trick.
            logits.sub_(torch.empty_like(logits).exponential_().log_(), alpha=temperature)
        logits[:, PAD] = -torch.inf
        latest = torch.where(latest == END, END, logits.argmax(1))
        output[active, position] = latest
        if position % 4 == 3:
            going = (latest != END).nonzero()[:, 0]
            if not len(going):
                break
            if len(going) < 0.7 * len(active):
                active, latest, mask = active[going], latest[going], mask[going]
                caches = [[part[going] for part in cache] for cache in caches]
    return output
