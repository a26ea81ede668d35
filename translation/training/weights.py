"""Between torch and CTranslate2's 8-bit model file, in both directions."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from ctranslate2 import specs
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from translation.training.model import Transformer
from translation.training.recipe import Shape
from translation.training.vocabulary import PAD

# In the order of CTranslate2's type numbers.
_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)


def export(model: Transformer, vocabulary: SentencePieceProcessor, folder: Path) -> None:
    shape = model.shape
    spec = specs.TransformerSpec.from_config(
        (shape.encoder_layers, shape.decoder_layers),
        shape.heads,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
    )
    for name, parts in _layout(model):
        *scopes, attribute = name.split("/")
        owner: Any = specs.model_spec.index_spec(spec, "/".join(scopes))
        setattr(owner, attribute, torch.cat(parts).detach().numpy().copy())
    pieces = vocabulary.id_to_piece(list(range(len(vocabulary))))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    spec.config.unk_token = pieces[PAD]
    spec.config.layer_norm_epsilon = model.encoder_norm.eps
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))


def load(folder: Path, dropout: float) -> Transformer:
    """The model that `export` wrote, as near as 8 bits keep it."""
    with (folder / "model.bin").open("rb") as file:
        variables = _read_variables(file)
    pieces, width = variables["decoder/embeddings/weight"].shape
    layers = [name.split("/")[0] for name in variables if name.endswith("ffn/linear_1/weight")]
    hidden = len(variables["encoder/layer_0/ffn/linear_0/weight"])
    heads = int(variables["encoder/num_heads"])
    shape = Shape(pieces, width, heads, hidden, layers.count("encoder"), layers.count("decoder"))
    model = Transformer(shape, dropout)
    for name, parts in _layout(model):
        value = variables[name].float()
        if f"{name}_scale" in variables:
            value = value / variables[f"{name}_scale"][:, None]
        elif variables[name].dtype == torch.int8:
            continue  # Another name for the embeddings.
        for part, stored in zip(parts, value.chunk(len(parts)), strict=True):
            part.data.copy_(stored)
    return model


def _layout(model: Transformer) -> Iterator[tuple[str, list[Tensor]]]:
    """Each of CTranslate2's variables, and the tensors that are stacked to make it."""
    for name in ("encoder/embeddings_0", "decoder/embeddings", "decoder/projection"):
        yield f"{name}/weight", [model.embedding.weight]
    for side in ("encoder", "decoder"):
        yield f"{side}/position_encodings/encodings", [model.positions]
        yield from _norm(side, getattr(model, f"{side}_norm"))
        for number, layer in enumerate(getattr(model, side)):
            own, feed = layer.own, layer.feed
            blocks = {
                "self_attention": (own, {"0": [own.query, own.key, own.value], "1": [own.out]}),
                "ffn": (feed, {"0": [feed.gate], "0_noact": [feed.up], "1": [feed.down]}),
            }
            if side == "decoder":
                cross = layer.cross
                fused = {"0": [cross.query], "1": [cross.key, cross.value], "2": [cross.out]}
                blocks["attention"] = (cross, fused)
            for name, (block, linears) in blocks.items():
                scope = f"{side}/layer_{number}/{name}"
                yield from _norm(scope, block.norm)
                for key, parts in linears.items():
                    yield f"{scope}/linear_{key}/weight", [part.weight for part in parts]


def _norm(scope: str, norm: nn.LayerNorm) -> Iterator[tuple[str, list[Tensor]]]:
    yield f"{scope}/layer_norm/gamma", [norm.weight]
    yield f"{scope}/layer_norm/beta", [norm.bias]


def _read_variables(file: BinaryIO) -> dict[str, Tensor]:
    """CTranslate2 writes this format but has no reader for it in Python."""

    def number(code: str) -> int:
        return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _architecture, _revision = number("I"), text(), number("I")
    variables = {}
    for _ in range(number("I")):
        name = text()
        size = [number("I") for _ in range(number("B"))]
        kind = _TYPES[number("B")]
        variables[name] = torch.tensor(np.frombuffer(file.read(number("I")), kind).reshape(size))
    for _ in range(number("I")):
        alias = text()
        variables[alias] = variables[text()]
    return variables
