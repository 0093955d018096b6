"""Runs whisper on the CPU, with 8-bit weights: its encoder in ONNX Runtime, and its decoder in CTranslate2."""

from pathlib import Path

import ctranslate2
import numpy as np
import onnxruntime
from scipy.sparse import csr_array

from prereq.ingest.speech import runtime
from prereq.ingest.speech.whisper import tokens
from prereq.ingest.speech.windows import RATE


class Network:
    batch_size = 8

    def __init__(self, folder: Path) -> None:
        copy = runtime.converted(folder, _convert, "whisper/cpu.py")
        self._mel_filters = np.load(copy / "mel_filters.npy")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = runtime.threads()
        options.add_session_config_entry("session.force_spinning_stop", "1")  # the decoder needs the cores next
        self._encoder = onnxruntime.InferenceSession(copy / "encoder.onnx", options, ["CPUExecutionProvider"])
        self._decoder = ctranslate2.models.Whisper(str(copy), compute_type="int8", intra_threads=runtime.threads())

    def encode(self, sounds: list[np.ndarray]) -> np.ndarray:
        # One at a time is faster here. Only decoding gains from a batch.
        inputs = ({"spectrogram": spectrogram(sound, self._mel_filters)[None]} for sound in sounds)
        return np.concatenate([self._encoder.run(None, each)[0] for each in inputs])

    def languages(self, encoded: np.ndarray) -> list[dict[str, float]]:
        return [dict(found) for found in self._decoder.detect_language(ctranslate2.StorageView.from_array(encoded))]

    def generate(self, encoded: np.ndarray, prompts: list[list[int]]) -> list[tuple[list[int], float]]:
        view = ctranslate2.StorageView.from_array(encoded)
        # Half of the length is kept for the prompt.
        results = self._decoder.generate(
            view, prompts, beam_size=1, max_length=2 * tokens.MAX_TOKENS, return_scores=True
        )
        return [(result.sequences_ids[0], result.scores[0]) for result in results]


def spectrogram(sound: np.ndarray, mel_filters: np.ndarray) -> np.ndarray:
    """Whisper's input: the log-mel power of 30 seconds, in 25 ms frames every 10 ms."""
    padded = np.pad(np.pad(sound, (0, 30 * RATE - len(sound))), 200, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, 400)[:-1:160]
    power = np.abs(np.fft.rfft(frames * np.hanning(401)[:-1].astype(np.float32))) ** 2
    # A product of numpy's would leave its threads spinning against the encoder's.
    level = np.log10(np.maximum(csr_array(mel_filters.T) @ power.T, 1e-10))
    return ((np.maximum(level, level.max() - 8) + 4) / 4).astype(np.float32)


def _convert(folder: Path, out: Path) -> None:
    from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration

    from prereq.ingest.speech.whisper import encoder

    ctranslate2.converters.TransformersConverter(str(folder)).convert(str(out), quantization="int8", force=True)
    np.save(out / "mel_filters.npy", WhisperFeatureExtractor.from_pretrained(folder).mel_filters)
    model = WhisperForConditionalGeneration.from_pretrained(folder)
    weights = {name: values.float().numpy() for name, values in model.get_encoder().state_dict().items()}
    encoder.write(weights, model.config.encoder_layers, model.config.encoder_attention_heads, out / "encoder.onnx")
