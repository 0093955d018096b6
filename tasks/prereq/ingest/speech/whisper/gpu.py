"""Runs whisper in torch. CTranslate2's wheels need another CUDA version than torch's do."""

from pathlib import Path

import numpy as np
import torch
import transformers

from prereq.ingest.speech.whisper.tokens import MAX_TOKENS


class Network:
    batch_size = 32

    def __init__(self, folder: Path, device: str = "cuda") -> None:
        dtype = torch.float16 if device == "cuda" else torch.float32
        self.mel_filters = transformers.WhisperFeatureExtractor.from_pretrained(folder).mel_filters
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(folder, dtype=dtype).to(device)

    @torch.inference_mode()
    def encode(self, spectrograms: np.ndarray) -> torch.Tensor:
        inputs = torch.from_numpy(spectrograms).to(self._model.device, self._model.dtype)
        return self._model.get_encoder()(inputs).last_hidden_state

    @torch.inference_mode()
    def languages(self, encoded: torch.Tensor) -> list[dict[str, float]]:
        config = self._model.generation_config
        starts = torch.full((len(encoded), 1), config.decoder_start_token_id, device=encoded.device)
        logits = self._model(encoder_outputs=(encoded,), decoder_input_ids=starts).logits
        probabilities = logits[:, 0, list(config.lang_to_id.values())].float().softmax(-1)
        return [dict(zip(config.lang_to_id, row, strict=True)) for row in probabilities.tolist()]

    @torch.inference_mode()
    def generate(self, encoded: torch.Tensor, prompt: list[int], beams: int) -> list[tuple[list[int], float]]:
        config = self._model.generation_config
        # Whisper's own `generate` would do the prompting and seeking that the engine does for both devices.
        result = transformers.GenerationMixin.generate(
            self._model,
            encoder_outputs=transformers.modeling_outputs.BaseModelOutput(last_hidden_state=encoded),
            decoder_input_ids=torch.tensor([prompt] * len(encoded), device=encoded.device),
            attention_mask=torch.ones_like(encoded[:, :, 0], dtype=torch.long),
            logits_processor=[transformers.WhisperTimeStampLogitsProcessor(config, begin_index=len(prompt))],
            num_beams=beams,
            max_length=len(prompt) + MAX_TOKENS,
            return_dict_in_generate=True,
            output_scores=True,
        )
        beam_indices = getattr(result, "beam_indices", None)
        scores = self._model.compute_transition_scores(result.sequences, result.scores, beam_indices, True)
        answers = []
        for row, row_scores in zip(result.sequences[:, len(prompt) :].tolist(), scores.tolist(), strict=True):
            tokens = [token for token in row if token != config.eos_token_id]
            answers.append((tokens, sum(row_scores[: len(tokens) + 1]) / max(1, len(tokens))))
        return answers
