"""Each architecture's weights, put in their places in a CTranslate2 specification."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from translation.core.engines.conversion.weights import Array, Weights

Config = Mapping[str, Any]
#: A `ctranslate2.specs.TransformerSpec`, or one of its parts.
Spec = Any

_ACTIVATIONS = {"swish": "SWISH", "silu": "SWISH", "relu": "RELU", "gelu": "GELU"}
_ACTIVATIONS["gelu_new"] = "GELUTanh"


def marian(config: Config, weights: Weights) -> Spec:
    width = config["d_model"]
    rates = 10_000 ** -(np.arange(0, width, 2) / width)
    spec = _encoder_decoder(config, weights, np.arange(config["max_position_embeddings"]), rates)
    # The last piece, <pad>, exists only to start the decoder from zeros. It must never be written.
    spec.decoder.start_from_zero_embedding = True
    for part in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        part.weight = part.weight[:-1]
    if (bias := weights.get("final_logits_bias")) is not None and bias.any():
        spec.decoder.projection.bias = bias.ravel()[:-1]
    return spec


def m2m_100(config: Config, weights: Weights) -> Spec:
    half = config["d_model"] // 2
    rates = 10_000 ** -(np.arange(half) / (half - 1))
    # Its positions are counted from 2.
    positions = np.arange(config["max_position_embeddings"]) + 2
    return _encoder_decoder(config, weights, positions, rates, pre_norm=True)


def _encoder_decoder(
    config: Config, weights: Weights, positions: Array, rates: Array, *, pre_norm: bool = False
) -> Spec:
    layers = (config["encoder_layers"], config["decoder_layers"])
    heads, activation = config["encoder_attention_heads"], config["activation_function"]
    spec = _empty(layers, heads, activation, pre_norm=pre_norm)
    angles = np.outer(positions, rates)
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        table = weights.get("model.shared.weight", weights.get(f"model.{side}.embed_tokens.weight"))
        _embeddings(stack).weight = table
        stack.scale_embeddings = config["d_model"] ** 0.5 if config["scale_embedding"] else 1.0
        stack.position_encodings.encodings = np.hstack([np.sin(angles), np.cos(angles)])
        if pre_norm:
            _norm(stack.layer_norm, weights, f"model.{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"model.{side}.layers.{number}"
            attentions = {"self_attn": layer.self_attention}
            if side == "decoder":
                attentions["encoder_attn"] = layer.attention
            for name, attention in attentions.items():
                parts = [f"{at}.{name}.{part}_proj" for part in ("q", "k", "v", "out")]
                _attention(attention, weights, parts, f"{at}.{name}_layer_norm")
            _linear(layer.ffn.linear_0, weights, f"{at}.fc1")
            _linear(layer.ffn.linear_1, weights, f"{at}.fc2")
            _norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
    # Never lm_head.weight: in the tc-big checkpoints it is stale, and gives gibberish.
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    return spec


def t5(config: Config, weights: Weights) -> Spec:
    layers = (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"])
    kind = config.get("feed_forward_proj", "relu")
    gated, activation = kind.startswith("gated-"), kind.replace("gated-gelu", "gelu_new")
    spec = _empty(
        layers,
        config["num_heads"],
        activation.removeprefix("gated-"),
        ffn_glu=gated,
        relative_attention_bias=True,
        rms_norm=True,
    )
    distance = np.int32(config.get("relative_attention_max_distance", 128))
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        _embeddings(stack).weight, stack.scale_embeddings = weights["shared.weight"], False
        _norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for number, layer in enumerate(stack.layer):
            at = f"{side}.block.{number}.layer"
            layer.self_attention.relative_attention_bias = bias
            layer.self_attention.relative_attention_max_distance = distance
            attentions = {"SelfAttention": layer.self_attention}
            if side == "decoder":
                attentions["EncDecAttention"] = layer.attention
            for n, (name, attention) in enumerate(attentions.items()):
                attention.queries_scale = 1.0
                parts = [f"{at}.{n}.{name}.{part}" for part in "qkvo"]
                _attention(attention, weights, parts, f"{at}.{n}.layer_norm")
            at = f"{at}.{len(attentions)}"
            inputs = {"wi_0": "linear_0", "wi_1": "linear_0_noact"} if gated else {"wi": "linear_0"}
            for name, place in (inputs | {"wo": "linear_1"}).items():
                _linear(getattr(layer.ffn, place), weights, f"{at}.DenseReluDense.{name}")
            _norm(layer.ffn.layer_norm, weights, f"{at}.layer_norm")
    tied = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
    spec.decoder.projection.weight = weights["shared.weight" if tied else "lm_head.weight"]
    if tied:
        spec.decoder.scale_outputs = config["d_model"] ** -0.5
    spec.config.decoder_start_token = spec.config.bos_token = "<pad>"
    return spec


def _empty(layers: tuple[int, int], heads: int, activation: str, **more: bool) -> Spec:
    from ctranslate2.specs import Activation, TransformerSpec

    chosen = Activation[_ACTIVATIONS[activation]]
    spec = TransformerSpec.from_config(layers, heads, activation=chosen, **more)
    spec.config.decoder_start_token = "</s>"
    return spec


def _embeddings(stack: Spec) -> Spec:
    return stack.embeddings[0] if isinstance(stack.embeddings, list) else stack.embeddings


def _attention(spec: Spec, weights: Weights, parts: list[str], norm: str) -> None:
    """CTranslate2 joins the projections that read the same input."""
    q, k, v, out = parts
    joined = [[q, k, v], [out]] if len(spec.linear) == 2 else [[q], [k, v], [out]]
    for linear, names in zip(spec.linear, joined, strict=True):
        _linear(linear, weights, *names)
    _norm(spec.layer_norm, weights, norm)


def _linear(spec: Spec, weights: Weights, *names: str) -> None:
    spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    if f"{names[0]}.bias" in weights:
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _norm(spec: Spec, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        spec.beta = weights[f"{name}.bias"]
