"""Voice activity detection, with Silero's model: how likely each frame of sound is to be speech."""

from functools import cache
from importlib.metadata import distribution

import numpy as np
import onnxruntime

from prereq.ingest.speech.windows import FRAME

_CONTEXT = 64  # samples that the model wants before each frame
_LOUDNESS, _MAX_GAIN = 0.05, 100


class Detector:
    """Follows one channel from block to block."""

    def __init__(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._before = np.zeros((1, _CONTEXT), np.float32)

    def probabilities(self, sound: np.ndarray) -> np.ndarray:
        frames = sound.reshape(-1, FRAME)
        contexts = np.vstack([self._before, frames[:-1, -_CONTEXT:]])
        self._before = frames[-1:, -_CONTEXT:]
        # The model misses a speaker who is far from the microphone.
        gain = np.float32(np.clip(_LOUDNESS / (frames.std() + 1e-9), 1, _MAX_GAIN))
        inputs = {"input": np.hstack([contexts, frames]) * gain, "h": self._hidden, "c": self._cell}
        found, self._hidden, self._cell = _model().run(["speech_probs", "hn", "cn"], inputs)
        return found.ravel()


@cache
def _model() -> onnxruntime.InferenceSession:
    # Importing the package would import torch, which takes seconds.
    file = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k_sequence.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
