"""Writes whisper's encoder as an ONNX model with 8-bit weights and fused attention.

It takes half the time of CTranslate2's, which stores each head's whole matrix of attention scores.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_LEVELS = 63  # either side of zero: AVX2's 8-bit products overflow with 127
_GELU_LEAST = 0.17  # how far below zero it goes


class _Graph:
    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """The name of the operator's output."""
        domain, _, kind = operator.rpartition(".")
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"value{len(self.nodes)}"], domain=domain, **attributes))
        return self.nodes[-1].output[0]

    def of(self, layer: str) -> tuple[np.ndarray, np.ndarray]:
        weight = self.weights[f"{layer}.weight"]
        return weight, self.weights.get(f"{layer}.bias", np.zeros(len(weight), np.float32))

    def product(self, hidden: str, weight: np.ndarray, *bias: np.ndarray) -> str:
        scales = np.abs(weight).max(axis=1) / _LEVELS + 1e-12
        rounded = (weight.T / scales).round().astype(np.int8)
        return self.add("com.microsoft.DynamicQuantizeMatMul", hidden, rounded, scales, "", *bias)

    def levelled(self, hidden: str, layer: str) -> str:
        """All of a product's inputs are rounded on one scale, so a few huge frames would erase the others."""
        weight, bias = self.of(layer)
        size = self.add("Max", self.add("ReduceMax", hidden, np.array([-1])), np.array([_GELU_LEAST], np.float32))
        return self.add("Add", self.add("Mul", self.product(self.add("Div", hidden, size), weight), size), bias)

    def _constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(values), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def write(weights: dict[str, np.ndarray], layers: int, heads: int, file: Path) -> None:
    """`weights` are named as in transformers' WhisperEncoder."""
    graph, hidden = _Graph(weights), "spectrogram"
    for layer, stride in (("conv1", 1), ("conv2", 2)):
        hidden = graph.add("Gelu", graph.add("Conv", hidden, *graph.of(layer), pads=[1, 1], strides=[stride]))
    hidden = graph.add("Add", graph.add("Transpose", hidden, perm=[0, 2, 1]), weights["embed_positions.weight"])
    for layer in (f"layers.{number}" for number in range(layers)):
        normed = graph.add("LayerNormalization", hidden, *graph.of(f"{layer}.self_attn_layer_norm"))
        projected = [graph.product(normed, *graph.of(f"{layer}.self_attn.{part}_proj")) for part in "qkv"]
        attended = graph.add("com.microsoft.MultiHeadAttention", *projected, num_heads=heads)
        hidden = graph.add("Add", hidden, graph.product(attended, *graph.of(f"{layer}.self_attn.out_proj")))
        normed = graph.add("LayerNormalization", hidden, *graph.of(f"{layer}.final_layer_norm"))
        wide = graph.add("Gelu", graph.product(normed, *graph.of(f"{layer}.fc1")))
        hidden = graph.add("Add", hidden, graph.levelled(wide, f"{layer}.fc2"))
    output = graph.add("LayerNormalization", hidden, *graph.of("layer_norm"))
    ends = ([helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)] for name in ("spectrogram", output))
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", next(ends), next(ends), graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    onnx.save(model, file)
