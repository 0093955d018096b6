"""Runs whisper on the CPU, with 8-bit weights, in CTranslate2."""

from pathlib import Path

import ctranslate2
import numpy as np

from prereq.ingest.speech import runtime
from prereq.ingest.speech.whisper import tokens


class Network:
    batch_size = 8

    def __init__(self, folder: Path) -> None:
        copy = runtime.converted(folder, _convert, "whisper/cpu.py")
        self.mel_filters = np.load(copy / "mel_filters.npy")
        self._model = ctranslate2.models.Whisper(str(copy), compute_type="int8", intra_threads=runtime.threads())

    def encode(self, spectrograms: np.ndarray) -> np.ndarray:
        # One at a time is faster here. Only decoding gains from a batch.
        views = (ctranslate2.StorageView.from_array(each[None]) for each in spectrograms)
        return np.concatenate([np.array(self._model.encode(view)) for view in views])

    def languages(self, encoded: np.ndarray) -> list[dict[str, float]]:
        return [dict(found) for found in self._model.detect_language(ctranslate2.StorageView.from_array(encoded))]

    def generate(self, encoded: np.ndarray, prompt: list[int], beams: int) -> list[tuple[list[int], float]]:
        view = ctranslate2.StorageView.from_array(encoded)
        results = self._model.generate(
            view, [prompt] * len(encoded), beam_size=beams, max_length=2 * tokens.MAX_TOKENS, return_scores=True
        )  # half of the length is kept for the prompt
        return [(result.sequences_ids[0], result.scores[0]) for result in results]


def _convert(folder: Path, out: Path) -> None:
    from transformers import WhisperFeatureExtractor

    ctranslate2.converters.TransformersConverter(str(folder)).convert(str(out), quantization="int8", force=True)
    np.save(out / "mel_filters.npy", WhisperFeatureExtractor.from_pretrained(folder).mel_filters)
