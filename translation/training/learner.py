"""One step of training: Muon for the layers' matrices, AdamW for the rest, a running average."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import repeat
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import sdpa_kernel

from translation.training.model import KERNELS, Transformer

_MOMENTUM = 0.95
_WEIGHT_DECAY = 0.1
_STEPS_BEFORE_CAPTURE = 3
#: On a CPU, the rows of a batch that one thread takes at a time.
_ROWS_IN_A_PART = 14


def has_bfloat16(device: torch.device) -> bool:
    """Without it in hardware, 16 bits are slower than 32."""
    return device.type == "cuda" or bool(torch.cpu._is_avx512_bf16_supported())


def orthogonalise(matrices: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration (Jordan et al. 2024), on a stack of matrices at once."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalise(matrices.mT).mT
    x: Tensor = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    x = x.bfloat16() if has_bfloat16(x.device) else x
    for _ in range(5):
        gram = x @ x.mT
        factor = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        x = torch.baddbmm(x, factor, x, beta=3.4445)
    return x.float()


class Learner:
    """On a GPU the whole step is one CUDA graph: so small a model would else wait for Python.

    That is why Muon is written here: `torch.optim.Muon` goes matrix by matrix, and cannot read
    its learning rate from the GPU. On a CPU, threads take parts of the batch, which is faster
    than sharing each small product of matrices.
    """

    def __init__(self, model: Transformer, rows: int) -> None:
        self.model = model.train()
        self.average = copy.deepcopy(model).eval().requires_grad_(False)
        self.steps = 0
        self._device = model.positions.device
        self._on_gpu = self._device.type == "cuda"
        self._rate = torch.zeros((), device=self._device)
        self._blend = torch.ones((), device=self._device)
        stacks: dict[torch.Size, list[Tensor]] = defaultdict(list)
        rest: list[Tensor] = []
        for name, weight in model.named_parameters():
            is_matrix = weight.ndim == 2 and not name.startswith("embedding")
            (stacks[weight.shape] if is_matrix else rest).append(weight)
        self._stacks = list(stacks.values())
        self._momenta = [torch.zeros_like(torch.stack(stack).detach()) for stack in self._stacks]
        self._adam = torch.optim.AdamW(
            rest, self._rate, (0.9, 0.98), weight_decay=0.03, fused=True, capturable=self._on_gpu
        )
        self._graph: tuple[torch.cuda.CUDAGraph, Tensor, Tensor] | None = None
        self._parts = 1 if self._on_gpu else -(-rows // _ROWS_IN_A_PART)
        self._map: Callable[..., Iterable[Any]] = map
        if self._parts > 1:
            threads = min(self._parts, cores := torch.get_num_threads())
            pool = ThreadPoolExecutor(
                threads, "learner", torch.set_num_threads, (cores // threads,)
            )
            self._map = pool.map
        if self._on_gpu:
            # Layer by layer, as the layers then share one compilation.
            for layer in (*model.encoder, *model.decoder):
                layer.compile(dynamic=False)
            model.loss = torch.compile(model.loss, dynamic=False)  # type: ignore[method-assign]

    def step(self, batch: Tensor, rate: float, sampled: bool = False) -> Tensor:
        """Learns from one batch, and gives its loss."""
        self.steps += 1
        self._rate.fill_(rate)
        self._blend.fill_(max(10 / (self.steps + 9), 0.001))
        if not self._on_gpu:
            return self._update(batch.long(), sampled)
        if not self._graph:
            with sdpa_kernel(KERNELS):
                self._graph = self._capture(batch)
        graph, held, loss = self._graph
        held.copy_(batch.to(self._device))
        graph.replay()
        return loss

    def state(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "momenta": self._momenta,
            "adam": self._adam.state_dict()["state"],
            "steps": self.steps,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        self._momenta = [momentum.to(self._device) for momentum in state["momenta"]]
        self._adam.load_state_dict(self._adam.state_dict() | {"state": state["adam"]})
        self._adam.param_groups[0]["lr"] = self._rate
        self.steps = state["steps"]

    def _capture(self, batch: Tensor) -> tuple[torch.cuda.CUDAGraph, Tensor, Tensor]:
        held = batch.to(self._device).long()
        with torch.cuda.stream(torch.cuda.Stream()):  # type: ignore[no-untyped-call]
            torch.cuda.synchronize()
            for _ in range(_STEPS_BEFORE_CAPTURE):
                self._update(held)
        torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            loss = self._update(held)
        return graph, held, loss

    def _update(self, batch: Tensor, sampled: bool = False) -> Tensor:
        parts = batch.chunk(self._parts, 1)
        losses, gradients = zip(*self._map(self._learn, parts, repeat(sampled)), strict=True)
        with torch.no_grad():
            for weight, first, *others in zip(self.model.parameters(), *gradients, strict=True):
                weight.grad = reduce(Tensor.add_, others, first).div_(len(parts))
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            self._adam.step()
            list(self._map(self._muon, self._stacks, self._momenta))
            for mean, new in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.lerp_(new, self._blend)
        self.model.zero_grad()
        return torch.stack(losses).mean()

    def _learn(self, part: Tensor, sampled: bool) -> tuple[Tensor, tuple[Tensor, ...]]:
        """The loss, and each weight's gradient."""
        halved = has_bfloat16(self._device)
        with torch.autocast(self._device.type, torch.bfloat16, halved, cache_enabled=False):
            loss: Tensor = self.model(part, sampled)
        return loss.detach(), torch.autograd.grad(loss, list(self.model.parameters()))

    @torch.no_grad()
    def _muon(self, stack: list[Tensor], momentum: Tensor) -> None:
        gradients = torch.stack([weight.grad for weight in stack if weight.grad is not None])
        momentum.lerp_(gradients, 1 - _MOMENTUM)
        # This scale gives an update the size of AdamW's, so both take one learning rate.
        scale = 0.2 * max(stack[0].shape) ** 0.5
        change = scale * orthogonalise(gradients.lerp(momentum, _MOMENTUM))
        change = (_WEIGHT_DECAY * torch.stack(stack) + change) * self._rate
        torch._foreach_sub_(stack, list(change.unbind()))
