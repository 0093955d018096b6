"""Runs wav2vec2 on the CPU, with 8-bit weights, in ONNX Runtime."""

import warnings
from pathlib import Path

import numpy as np
import onnxruntime

from prereq.files import scratch
from prereq.speech import runtime


class Network:
    batch_size = 16

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = runtime.threads()
        options.enable_mem_pattern = False  # it plans anew for each length of window
        file = runtime.converted(folder, _convert) / "model.onnx"
        self._session = onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])

    def log_probabilities(self, sounds: list[np.ndarray]) -> list[np.ndarray]:
        # One window already fills the cores, and needs no padding.
        return [self._session.run(None, {"sound": sound[None]})[0][0] for sound in sounds]


def _convert(folder: Path, out: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic

    from prereq.speech.wav2vec2.network import Recognizer

    with scratch(out) as work, warnings.catch_warnings(action="ignore"):
        exact = work / "exact.onnx"
        torch.onnx.export(
            Recognizer(folder),
            (torch.zeros(1, 4000),),
            exact,
            input_names=["sound"],
            dynamic_axes={"sound": {1: "samples"}},
            opset_version=20,
            dynamo=False,  # the newer exporter takes several times as long
        )
        quantize_dynamic(
            exact,
            out / "model.onnx",
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=["/convolutions.0/linear/MatMul"],  # sound itself needs more than 8 bits
            per_channel=True,
            reduce_range=True,  # AVX2's 8-bit products overflow otherwise
        )
