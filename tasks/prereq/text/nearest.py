"""Finds the text that is closest in meaning to each query."""

import numpy as np
from numpy.typing import NDArray

from prereq.core.settings.embedding import EmbeddingSettings
from prereq.text.vectors import embed

_BLOCK = 1024


def nearest(queries: list[str], texts: list[str], settings: EmbeddingSettings) -> NDArray[np.int64]:
    """For each query, the index of the text with the highest cosine. The first wins a tie."""
    if not queries:
        return np.empty(0, np.int64)
    if not texts:
        raise ValueError("There are no texts to choose from")
    asked, offered = np.split(embed(queries + texts, settings), [len(queries)])
    blocks = (asked[start : start + _BLOCK] @ offered.T for start in range(0, len(asked), _BLOCK))
    return np.concatenate([cosines.argmax(axis=1) for cosines in blocks])
