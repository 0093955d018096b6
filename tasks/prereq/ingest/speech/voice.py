"""Says how likely each frame of sound is to be speech, with Silero's voice activity model."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution

import numpy as np
import onnxruntime

from prereq.ingest.speech.windows import FRAME

_CONTEXT = 64  # samples that the model wants before each frame
_BLOCK = 256 * FRAME
_LOUDNESS, _MAX_GAIN = 0.05, 100


def detect(sound: Iterable[np.ndarray]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Blocks of frames, as rows of samples, each with its frames' probabilities."""
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    before = np.zeros((1, _CONTEXT), np.float32)
    for frames in _framed(sound):
        contexts = np.vstack([before, frames[:-1, -_CONTEXT:]])
        before = frames[-1:, -_CONTEXT:]
        # The model misses a speaker who is far from the microphone.
        gain = np.float32(np.clip(_LOUDNESS / (frames.std() + 1e-9), 1, _MAX_GAIN))
        inputs = {"input": np.hstack([contexts, frames]) * gain, "h": hidden, "c": cell}
        chances, hidden, cell = _model().run(["speech_probs", "hn", "cn"], inputs)
        yield frames, chances.ravel()


def _framed(sound: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    held = np.zeros(0, np.float32)
    for block in sound:
        held = np.concatenate([held, block])
        while len(held) >= _BLOCK:
            yield held[:_BLOCK].reshape(-1, FRAME)
            held = held[_BLOCK:]
    if len(held):
        yield np.pad(held, (0, -len(held) % FRAME)).reshape(-1, FRAME)


@cache
def _model() -> onnxruntime.InferenceSession:
    # Importing the package would import torch, which takes seconds.
    file = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k_sequence.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
