"""Runs whisper in torch. CTranslate2's wheels need another CUDA version than torch's do."""

from pathlib import Path

import numpy as np
import torch
import transformers

from prereq.ingest.speech.whisper import tokens
from prereq.ingest.speech.windows import RATE

_LARGEST_BATCH = 256
_ENCODED_AT_ONCE = 32
_STEPS_BETWEEN_CHECKS = 8  # asking whether all windows have ended makes the CPU wait for the device


class Network:
    def __init__(self, folder: Path, device: str = "cuda") -> None:
        dtype = torch.float16 if device == "cuda" else torch.float32
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(folder, dtype=dtype).to(device)
        filters = transformers.WhisperFeatureExtractor.from_pretrained(folder).mel_filters
        self._mel_filters = torch.tensor(filters.T, dtype=torch.float32, device=device)
        self.batch_size = self._fitting_batch() if device == "cuda" else _ENCODED_AT_ONCE

    @torch.inference_mode()
    def encode(self, sounds: list[np.ndarray]) -> torch.Tensor:
        encoder = self._model.get_encoder()
        parts = (sounds[first : first + _ENCODED_AT_ONCE] for first in range(0, len(sounds), _ENCODED_AT_ONCE))
        return torch.cat([encoder(self.spectrograms(part).to(self._model.dtype)).last_hidden_state for part in parts])

    def spectrograms(self, sounds: list[np.ndarray]) -> torch.Tensor:
        """Made on the device, since one core makes them more slowly than a GPU uses them."""
        device = self._model.device
        padded = torch.zeros(len(sounds), 30 * RATE, pin_memory=device.type == "cuda")
        for row, sound in zip(padded.numpy(), sounds, strict=True):
            row[: len(sound)] = sound
        hann = torch.hann_window(400, device=device)
        frames = torch.stft(padded.to(device, non_blocking=True), 400, 160, window=hann, return_complex=True)
        level = (self._mel_filters @ frames[..., :-1].abs().square()).clamp(min=1e-10).log10()
        return (torch.maximum(level, level.amax((1, 2), keepdim=True) - 8) + 4) / 4

    @torch.inference_mode()
    def languages(self, encoded: torch.Tensor) -> list[dict[str, float]]:
        config = self._model.generation_config
        starts = torch.full((len(encoded), 1), config.decoder_start_token_id, device=encoded.device)
        logits = self._model(encoder_outputs=(encoded,), decoder_input_ids=starts, use_cache=False).logits
        probabilities = logits[:, 0, list(config.lang_to_id.values())].float().softmax(-1)
        return [dict(zip(config.lang_to_id, row, strict=True)) for row in probabilities.tolist()]

    @torch.inference_mode()
    def generate(self, encoded: torch.Tensor, prompts: list[list[int]]) -> list[tuple[list[int], float]]:
        """A greedy search. transformers' own keeps every step's scores, and waits for the device at each."""
        config, decoder = self._model.generation_config, self._model.get_decoder()
        barred = torch.zeros(self._model.config.vocab_size, device=encoded.device)
        barred[config.suppress_tokens or []] = barred[config.eos_token_id + 1 :] = -torch.inf
        barred_first = barred.clone()
        barred_first[config.begin_suppress_tokens or []] = -torch.inf
        latest, cache, chosen = torch.tensor(prompts, device=encoded.device), None, []
        has_ended = torch.zeros(len(prompts), dtype=torch.bool, device=encoded.device)
        total = torch.zeros(len(prompts), device=encoded.device)
        for step in range(tokens.MAX_TOKENS):
            output = decoder(input_ids=latest, encoder_hidden_states=encoded, cache=cache, use_cache=True)
            logits = self._model.proj_out(output.last_hidden_state[:, -1]).float() + (barred if step else barred_first)
            score, token = logits.log_softmax(-1).max(-1)
            total += score.masked_fill(has_ended, 0)
            chosen.append(token.masked_fill(has_ended, config.eos_token_id))
            has_ended |= token == config.eos_token_id
            latest, cache = chosen[-1][:, None], output.cache
            if (step + 1) % _STEPS_BETWEEN_CHECKS == 0 and has_ended.all():
                break
        rows = ([token for token in row if token != config.eos_token_id] for row in torch.stack(chosen, 1).tolist())
        return [(row, score / max(1, len(row))) for row, score in zip(rows, total.tolist(), strict=True)]

    def _fitting_batch(self) -> int:
        """The windows whose keys and values fill a third of the free memory."""
        config = self._model.config
        positions = config.max_source_positions + config.max_target_positions
        size = 2 * config.decoder_layers * positions * config.d_model * self._model.dtype.itemsize
        return max(1, min(_LARGEST_BATCH, torch.cuda.mem_get_info()[0] // 3 // size))
