"""The default text encoder on a CPU: MiniLM's layers as an ONNX graph whose matrix products run in 8 bits.

It is built straight from the weights, because importing torch takes longer than encoding a book. Texts run one at a
time, so that a vector does not depend on the texts beside it.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Floats = NDArray[np.float32]
_FUSED = "com.microsoft"  # the domain of ONNX Runtime's own operators


class MiniLM:
    """Threads may share one."""

    def __init__(self, folder: Path, tokens: int) -> None:
        config, weights = json.loads((folder / "config.json").read_bytes()), load_file(folder / "model.safetensors")
        self._words = weights["embeddings.word_embeddings.weight"]
        self._positions = weights["embeddings.position_embeddings.weight"]
        self._positions = self._positions + weights["embeddings.token_type_embeddings.weight"][0]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(min(tokens, len(self._positions)))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Higher levels fuse the layer norms into an operator that is three times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        graph = _Graph(weights, config).serialised()
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> Floats:
        """The mean of the tokens' vectors."""
        ids = self._tokenizer.encode(text).ids
        embedded = self._words[ids] + self._positions[: len(ids)]
        return self._session.run(None, {"embedded": embedded[None]})[0][0].mean(axis=0)


def quantise(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """A layer's weights as inputs by outputs, and each output's scale.

    AVX2 adds each two neighbouring products in 16 bits, so two neighbouring weights must fit in 8 bits together.
    """
    scale = np.maximum(np.abs(weight).max(axis=1), np.abs(weight[:, ::2] + weight[:, 1::2]).max(axis=1)) / 127
    return np.round(weight.T / scale).astype(np.int8), scale


class _Graph:
    """A BERT encoder. Each method adds operators, and returns the name of their result."""

    def __init__(self, weights: dict[str, Floats], config: dict[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def serialised(self) -> bytes:
        norm = "embeddings.LayerNorm"
        hidden = self._normalised("embedded", norm)
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            for block, name in [(self._attention, "attention.output"), (self._feed_forward, "output")]:
                change, norm = block(hidden, layer, norm), f"{layer}.{name}.LayerNorm"
                hidden = self._normalised(self._add("Add", change, hidden), norm)
        shape = [1, "tokens", self._config["hidden_size"]]
        first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("embedded", hidden))
        graph = helper.make_graph(self._nodes, "encoder", [first], [last], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, ir_version=9, opset_imports=versions).SerializeToString()

    def _attention(self, hidden: str, layer: str, norm: str) -> str:
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        self._nodes.append(helper.make_node("Split", [self._smoothed(hidden, parts, norm)], parts, axis=-1))
        mixed = self._add("MultiHeadAttention", *parts, num_heads=self._config["num_attention_heads"], domain=_FUSED)
        return self._linear(mixed, *self._parameters(f"{layer}.attention.output.dense"))

    def _feed_forward(self, hidden: str, layer: str, norm: str) -> str:
        wide = self._add("Gelu", self._smoothed(hidden, [f"{layer}.intermediate.dense"], norm), domain=_FUSED)
        weight, bias = self._parameters(f"{layer}.output.dense")
        # All tokens are rounded on one scale, and a few are huge here, so each is first divided by its peak.
        peak = self._add("ReduceMax", wide, axes=[-1])
        product = self._linear(self._add("Mul", wide, self._add("Reciprocal", peak)), weight, np.zeros_like(bias))
        return self._add("Add", self._add("Mul", product, peak), bias)

    def _smoothed(self, hidden: str, layers: list[str], norm: str) -> str:
        """Linear layers side by side. Channels that the norm before them enlarges pass their gain to the weights."""
        gain = np.abs(self._weights[f"{norm}.weight"])
        gain = np.maximum(gain / np.median(gain), 1)
        weight, bias = self._parameters(*layers)
        return self._linear(self._add("Mul", hidden, 1 / gain), weight * gain, bias)

    def _linear(self, hidden: str, weight: Floats, bias: Floats) -> str:
        return self._add("DynamicQuantizeMatMul", hidden, *quantise(weight), "", bias, domain=_FUSED)

    def _normalised(self, hidden: str, norm: str) -> str:
        return self._add("LayerNormalization", hidden, *self._parameters(norm), epsilon=self._config["layer_norm_eps"])

    def _parameters(self, *layers: str) -> list[Floats]:
        return [np.concatenate([self._weights[f"{layer}.{kind}"] for layer in layers]) for kind in ("weight", "bias")]

    def _add(self, operator: str, *inputs: str | NDArray, **attributes: Any) -> str:
        result = str(len(self._nodes))
        names = [each if isinstance(each, str) else f"{result}.{at}" for at, each in enumerate(inputs)]
        for each, name in zip(inputs, names, strict=True):
            if not isinstance(each, str):
                self._constants.append(numpy_helper.from_array(each, name))
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result
