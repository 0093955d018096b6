"""Converts wav2vec2 to an ONNX model whose large matrix products run in 8 bits.

ONNX Runtime rounds all the inputs of a product on one scale, which here costs a fifth more word errors: quiet frames
vanish beside loud ones, and ordinary channels beside a few huge ones. So the inputs are levelled first.
"""

import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from prereq.core.files import scratch
from prereq.ingest.speech.wav2vec2.network import Recognizer


class _Levelled(nn.Module):
    """Computes what `linear` does, from inputs scaled to a like size in every frame and, given `peaks`, channel."""

    def __init__(self, linear: nn.Linear, peaks: torch.Tensor | None = None) -> None:
        super().__init__()
        # The inputs and the weights each take half of the unevenness (SmoothQuant, Xiao et al. 2023).
        self.gains = None if peaks is None else ((linear.weight.abs().amax(0) + 1e-6) / (peaks + 1e-6)).sqrt()
        weight = linear.weight if self.gains is None else linear.weight / self.gains
        self.weight = nn.Parameter(weight.T.contiguous())
        self.bias = linear.bias

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        if self.gains is not None:
            hidden = hidden * self.gains
        size = hidden.abs().amax(-1, keepdim=True) + 1e-9
        product = (hidden / size) @ self.weight * size
        return product if self.bias is None else product + self.bias


def convert(folder: Path, out: Path) -> None:
    model = Recognizer(folder)
    _level(model)
    with scratch(out) as work, warnings.catch_warnings(action="ignore"):
        exact = work / "exact.onnx"
        torch.onnx.export(
            model,
            (torch.zeros(1, 4000),),
            exact,
            input_names=["sound"],
            dynamic_axes={"sound": {1: "samples"}},
            opset_version=20,
            dynamo=False,  # the newer exporter needs another library
        )
        graph = onnx.load(exact)
        # The other products are small, and lose the most by rounding.
        large = ("/convolutions.1/", "/convolutions.2/", "/encoder/")
        quantize_dynamic(
            graph,
            out / "model.onnx",
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=[node.name for node in graph.graph.node if not node.name.startswith(large)],
            per_channel=True,
            reduce_range=True,  # AVX2's 8-bit products overflow otherwise
        )


def _level(model: Recognizer) -> None:
    blocks = [layer.feed_forward for layer in model.encoder.layers]
    peaks = {}

    def record(block: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        peaks[block] = inputs[0].abs().amax((0, 1))

    # The huge channels are the same for any sound, so bursts of noise find them.
    hooks = [block.register_forward_pre_hook(record) for block in blocks]
    noise = torch.randn(1, 48_000, generator=torch.Generator().manual_seed(0))
    model(noise * torch.linspace(0, 30, 48_000).sin() ** 4)
    for block, hook in zip(blocks, hooks, strict=True):
        hook.remove()
        block.intermediate_dense = _Levelled(block.intermediate_dense, peaks[block])
        block.output_dense = _Levelled(block.output_dense)
    for convolution in model.convolutions[1:3]:
        convolution.linear = _Levelled(convolution.linear)
