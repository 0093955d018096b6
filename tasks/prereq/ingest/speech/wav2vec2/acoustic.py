"""The acoustic stage: windows of speech in, stored log-probabilities out."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np

from prereq.ingest.speech import runtime
from prereq.ingest.speech.wav2vec2 import alphabet, emissions
from prereq.ingest.speech.windows import Window, batches

LONGEST = 15.0  # seconds, as in the speech that the model was trained on. Attention's cost grows with the square


class Network(Protocol):
    batch_size: int

    def log_probabilities(self, sounds: list[np.ndarray]) -> list[np.ndarray]: ...


class Wav2Vec2:
    def __init__(self, network: Network, symbols: list[str]) -> None:
        self._network, self._symbols = network, symbols

    def write_emissions(self, windows: Iterable[Window], out: Path) -> None:
        emissions.write(map(self._emit, batches(windows, self._network.batch_size)), self._symbols, out)

    def _emit(self, batch: list[Window]) -> list[emissions.Emission]:
        found = self._network.log_probabilities([window.sound for window in batch])
        return [(each.start, each.start + each.seconds, values) for each, values in zip(batch, found, strict=True)]


@lru_cache(1)
def load(model: str, device: str) -> Wav2Vec2:
    folder = runtime.checkpoint(model, "wav2vec2")
    symbols = alphabet.read(folder)
    if runtime.uses_gpu(device):
        from prereq.ingest.speech.wav2vec2 import gpu

        return Wav2Vec2(gpu.Network(folder), symbols)
    from prereq.ingest.speech.wav2vec2 import cpu

    return Wav2Vec2(cpu.Network(folder), symbols)
