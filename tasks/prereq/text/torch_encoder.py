"""Text vectors from any Hugging Face encoder, with the pooling, dense layers and prompt that it declares."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from transformers.utils.logging import disable_progress_bar

from prereq.core.device import torch_device
from prereq.core.errors import UserError
from prereq.core.heap import reusing_memory

_SHORT = 256  # tokens. Up to here plain attention beats torch's fused kind in bfloat16, and fits in memory


def encode(texts: list[str], folder: Path, revision: str, tokens: int) -> NDArray[np.float32]:
    model = _load(folder, revision, tokens)
    size = 256 if model.device.type == "cuda" else 32
    with reusing_memory():
        vectors = model.encode(texts, batch_size=size, show_progress_bar=False, convert_to_tensor=True)
    return vectors.float().cpu().numpy()


@lru_cache(maxsize=1)
def _load(folder: Path, revision: str, tokens: int) -> SentenceTransformer:
    disable_progress_bar()
    try:
        model = SentenceTransformer(str(folder), device=torch_device(), local_files_only=True)
    except (OSError, ValueError) as error:
        raise UserError(f"embedding.model: {folder} does not hold a text encoder: {error}") from error
    network = model.transformers_model
    positions = getattr(getattr(network, "config", None), "max_position_embeddings", None)
    if positions:  # a table of static word vectors has no limit to set
        # RoBERTa and MPNet keep two positions for themselves.
        model.max_seq_length = min(tokens, positions - 2)
    if not _has_fast_bfloat16(model.device.type):
        return model.to(torch.float32)
    if network and tokens <= _SHORT:
        network.set_attn_implementation("eager")
    return model.to(torch.bfloat16)


def _has_fast_bfloat16(device: str) -> bool:
    """It is over twice as fast on a CPU that has instructions for it, and far slower on one that has not."""
    return device == "cpu" and any(map(torch.cpu.get_capabilities().get, ["avx512_bf16", "amx_bf16"]))
