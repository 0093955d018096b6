"""Runs wav2vec2 on the CPU, with 8-bit weights, in ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from prereq.ingest.speech import runtime


class Network:
    batch_size = 16

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = runtime.threads()
        options.enable_mem_pattern = False  # it plans anew for each length of window
        file = runtime.converted(folder, _convert, "wav2vec2/quantize.py", "wav2vec2/network.py") / "model.onnx"
        self._session = onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])

    def log_probabilities(self, sounds: list[np.ndarray]) -> list[np.ndarray]:
        # One window already fills the cores, and needs no padding.
        return [self._session.run(None, {"sound": sound[None]})[0][0] for sound in sounds]


def _convert(folder: Path, out: Path) -> None:
    from prereq.ingest.speech.wav2vec2 import quantize  # imports torch

    quantize.convert(folder, out)
