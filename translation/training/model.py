"""A pre-norm Transformer with gated feed-forward layers and one embedding table for everything."""

import math
from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend

from translation.training import batches
from translation.training.recipe import Shape
from translation.training.vocabulary import PAD

POSITIONS = 512
_RIVALS = 1024
#: Not cuDNN's, which plans afresh for every shape.
KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
Keys = tuple[Tensor, Tensor]


class Dropout(nn.Dropout):
    """Random numbers are slow on a CPU, so each mask there is a stretch of one long mask."""

    def forward(self, input: Tensor) -> Tensor:
        if input.is_cuda or not (self.training and self.p):
            return super().forward(input)
        size = input.numel()
        start = int(torch.randint(size, ()))
        return input * _mask(self.p, 2 * size)[start : start + size].view(input.shape).to(input)


@lru_cache(maxsize=8)
def _mask(share: float, size: int) -> Tensor:
    return functional.dropout(torch.ones(size), share)


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.query, self.key, self.value, self.out = (
            nn.Linear(shape.width, shape.width, bias=False) for _ in range(4)
        )

    def keys(self, states: Tensor) -> Keys:
        return self._split(self.key(states)), self._split(self.value(states))

    def attend(self, states: Tensor, keys: Keys, mask: Tensor | None) -> Tensor:
        queries = self._split(self.query(states))
        if queries.is_cuda or not self.training:
            mixed = functional.scaled_dot_product_attention(queries, *keys, mask)
        else:
            # The CPU's fused kernel is several times slower at finding gradients.
            scores = (queries * queries.shape[3] ** -0.5) @ keys[0].mT
            mixed = scores.add_(0 if mask is None else mask.to(scores)).softmax(3) @ keys[1]
        result: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return result

    def forward(self, states: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        states = self.norm(states)
        return self.attend(states, self.keys(states if memory is None else memory), mask)

    def _split(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)


class FeedForward(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.gate = nn.Linear(shape.width, shape.hidden, bias=False)
        self.up = nn.Linear(shape.width, shape.hidden, bias=False)
        self.down = nn.Linear(shape.hidden, shape.width, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        states = self.norm(states)
        result: Tensor = self.down(functional.silu(self.gate(states)) * self.up(states))
        return result


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.own, self.feed, self.drop = Attention(shape), FeedForward(shape), Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = states + self.drop(self.own(states, mask))
        return torch.add(states, self.drop(self.feed(states)))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.own, self.cross = Attention(shape), Attention(shape)
        self.feed, self.drop = FeedForward(shape), Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor, memory: Tensor, memory_mask: Tensor) -> Tensor:
        states = states + self.drop(self.own(states, mask))
        states = states + self.drop(self.cross(states, memory_mask, memory))
        return torch.add(states, self.drop(self.feed(states)))

    def step(self, states: Tensor, cache: list[Tensor], position: int, mask: Tensor) -> Tensor:
        """Decodes one position. `cache` holds this layer's keys and values, then the source's."""
        normed = self.own.norm(states)
        for past, new in zip(cache, self.own.keys(normed), strict=False):
            past[:, :, position : position + 1] = new
        seen = (cache[0][:, :, : position + 1], cache[1][:, :, : position + 1])
        states = states + self.own.attend(normed, seen, None)
        states = states + self.cross.attend(self.cross.norm(states), (cache[2], cache[3]), mask)
        return torch.add(states, self.feed(states))


class Transformer(nn.Module):
    positions: Tensor

    def __init__(self, shape: Shape, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(shape.pieces, shape.width)
        nn.init.normal_(self.embedding.weight, std=shape.width**-0.5)
        angles = torch.arange(POSITIONS)[:, None] / 1e4 ** torch.linspace(0, 1, shape.width // 2)
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], 1), False)
        self.drop = Dropout(dropout)
        self.encoder = nn.ModuleList(
            EncoderLayer(shape, dropout) for _ in range(shape.encoder_layers)
        )
        self.decoder = nn.ModuleList(
            DecoderLayer(shape, dropout) for _ in range(shape.decoder_layers)
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(shape.width), nn.LayerNorm(shape.width)

    def embed(self, pieces: Tensor, positions: Tensor | slice) -> Tensor:
        states = self.embedding(pieces) * self.shape.width**0.5 + self.positions[positions]
        result: Tensor = self.drop(states)
        return result

    def encode(self, pieces: Tensor, positions: Tensor | slice, mask: Tensor) -> Tensor:
        states = self.embed(pieces, positions)
        for layer in self.encoder:
            states = layer(states, mask)
        result: Tensor = self.encoder_norm(states)
        return result

    def logits(self, states: Tensor) -> Tensor:
        return functional.linear(self.decoder_norm(states), self.embedding.weight)

    def loss(self, states: Tensor, labels: Tensor, sampled: bool) -> Tensor:
        """Cross-entropy for each target piece, with a tenth of each label smoothed away."""
        states, table = self.decoder_norm(states), self.embedding.weight
        mean = (states * table.mean(0)).sum(2)
        real, shares = labels != PAD, None
        if sampled:
            pieces, labels, shares = _rivals(labels, len(table))
            table = table[pieces]
        logits = functional.linear(states, table, shares).float()
        right = logits.gather(2, labels[..., None])[..., 0]
        losses = logits.logsumexp(2) - 0.9 * right - 0.1 * mean
        return torch.sum(losses * real) / real.sum().clamp(min=1)

    def forward(self, batch: Tensor, sampled: bool = False) -> Tensor:
        """The loss on a packed batch; if `sampled`, estimated from a part of the vocabulary."""
        short = batch[:, :, : batches.TARGET_LENGTH]
        source, target = batch[batches.SOURCE_SEGMENT], short[batches.TARGET_SEGMENT]
        memory = self.encode(
            batch[batches.SOURCE], batch[batches.SOURCE_POSITION], bias(_same(source, source))
        )
        states = self.embed(short[batches.TARGET], short[batches.TARGET_POSITION])
        mask, memory_mask = bias(_same(target, target).tril()), bias(_same(target, source))
        for layer in self.decoder:
            states = layer(states, mask, memory, memory_mask)
        return self.loss(states, short[batches.LABEL], sampled)


def _rivals(labels: Tensor, size: int) -> tuple[Tensor, Tensor, Tensor]:
    """Sampled softmax: the batch's own pieces and a draw of the others, the labels' places among
    them, and the logarithm of how many pieces each stands for."""
    own, places = torch.unique(labels, return_inverse=True)
    others = torch.randperm(size)
    others = others[~torch.isin(others, own)]
    # A round total, as the CPU plans each size of matrix afresh.
    drawn = others[: _RIVALS - len(own) % 256]
    shares = torch.zeros(len(own) + len(drawn))
    shares[len(own) :] = math.log(max(len(others), 1) / max(len(drawn), 1))
    return torch.cat([own, drawn]), places, shares


def bias(visible: Tensor) -> Tensor:
    """An attention mask. It is finite, so that padding which sees nothing gives no NaN."""
    return (~visible).to(torch.bfloat16 if visible.is_cuda else torch.float32) * -1e4


def _same(queries: Tensor, keys: Tensor) -> Tensor:
    return queries[:, None, :, None] == keys[:, None, None, :]
