"""Runs wav2vec2 in torch, in half precision and in batches."""

from pathlib import Path

import numpy as np
import torch

from prereq.ingest.speech.wav2vec2.network import Recognizer
from prereq.ingest.speech.windows import RATE


class Network:
    batch_size = 32

    def __init__(self, folder: Path, device: str = "cuda") -> None:
        self._device = device
        self._model = Recognizer(folder).to(device, torch.float16 if device == "cuda" else torch.float32)

    @torch.inference_mode()
    def log_probabilities(self, sounds: list[np.ndarray]) -> list[np.ndarray]:
        lengths = torch.tensor([len(sound) for sound in sounds])
        # Whole seconds, because cuDNN plans anew for each shape.
        padded = torch.zeros(len(sounds), -(-int(lengths.max()) // RATE) * RATE, device=self._device)
        for row, sound in zip(padded, sounds, strict=True):
            row[: len(sound)] = torch.from_numpy(sound)
        values = self._model(padded, lengths.to(self._device)).cpu().numpy()
        return [row[:frames] for row, frames in zip(values, self._model.frames(lengths).tolist(), strict=True)]
