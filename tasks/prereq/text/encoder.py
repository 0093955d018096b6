"""Text vectors from a Hugging Face encoder."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from prereq.errors import UserError

_CHARACTERS_PER_TOKEN = 16  # far above any language's mean, so cutting here only spares the tokenizer


class Encoder:
    def __init__(self, folder: Path, tokens: int) -> None:
        disable_progress_bar()
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            self._model = AutoModel.from_pretrained(folder, dtype=torch.float32).to(self.device).eval()
        except (OSError, ValueError) as error:
            raise UserError(f"embedding.model: {folder} does not hold a text encoder: {error}") from error
        positions = getattr(self._model.config, "max_position_embeddings", tokens)
        self._tokens = min(tokens, self._tokenizer.model_max_length, positions)
        pooling = folder / "1_Pooling" / "config.json"
        self._first_token = pooling.exists() and json.loads(pooling.read_text()).get("pooling_mode_cls_token")

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row per text, of zeros for an empty one."""
        openings = [text[: self._tokens * _CHARACTERS_PER_TOKEN] for text in texts]
        ids = self._tokenizer(openings, truncation=True, max_length=self._tokens)["input_ids"]
        # Texts of like length share a batch, so that little of it is padding.
        waiting = sorted((row for row, text in enumerate(texts) if text), key=lambda row: -len(ids[row]))
        vectors = np.zeros((len(texts), self._model.config.hidden_size), np.float32)
        tokens_per_batch = 32_768 if self.device == "cuda" else 1024
        while waiting:
            size = max(1, tokens_per_batch // max(1, len(ids[waiting[0]])))
            rows, waiting = waiting[:size], waiting[size:]
            batch = self._tokenizer.pad({"input_ids": [ids[row] for row in rows]}, return_tensors="pt").to(self.device)
            states, mask = self._model(**batch).last_hidden_state, batch["attention_mask"][..., None]
            pooled = states[:, 0] if self._first_token else (states * mask).sum(1) / mask.sum(1)
            vectors[rows] = pooled.cpu().numpy()
        return vectors
