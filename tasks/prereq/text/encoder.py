"""Runs the Hugging Face encoder that the settings name, in the fastest way that this machine has."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from prereq.core import hub
from prereq.core.device import has_gpu
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.text.minilm import MiniLM

_CHARACTERS_PER_TOKEN = 16  # far above any language's mean, so cutting here only spares the tokenizer
_load_minilm = lru_cache(maxsize=1)(MiniLM)


def encode(texts: Sequence[str], settings: EmbeddingSettings, revision: str, threads: int) -> NDArray[np.float32]:
    """A row per text, of zeros for an empty one. `revision` tells a changed folder from the loaded model."""
    folder = hub.model_folder(settings.model)
    openings = [text[: settings.tokens * _CHARACTERS_PER_TOKEN] for text in texts]
    # Another model may not bear rounding to 8 bits.
    if settings.model == EmbeddingSettings().model and not has_gpu():
        with ThreadPoolExecutor(threads) as pool:
            vectors = np.stack(list(pool.map(_load_minilm(folder, settings.tokens).encode, openings)))
    else:
        from prereq.text import torch_encoder  # this takes seconds

        vectors = torch_encoder.encode(openings, folder, revision, settings.tokens)
    return vectors * np.array([[bool(text)] for text in texts])
