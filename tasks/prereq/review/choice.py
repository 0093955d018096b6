"""Chooses the pairs whose answers would teach the model most."""

import numpy as np
from numpy.typing import NDArray

from prereq.models.evidence import Floats, Pairs

_REPEAT = 0.5  # what a pair is still worth for each chosen pair that shares an item with it


def choose_pairs(pairs: Pairs, score: Floats, labelled: Pairs, count: int) -> NDArray[np.int64]:
    """The rows of `pairs` to ask about, most useful first. `labelled` holds the pairs that have an answer."""
    size = int(max(pairs.max(initial=0), labelled.max(initial=0))) + 1
    answers = np.bincount(labelled.ravel(), minlength=size)
    worth = score * (1 - score) * (1 / np.sqrt(1 + answers))[pairs].sum(axis=1) + 1e-9
    chosen = []
    while len(chosen) < count and worth.max(initial=0) > 0:
        best = int(worth.argmax())
        chosen.append(best)
        shared = np.isin(pairs, pairs[best]).sum(axis=1)
        worth *= np.array([1, _REPEAT, 0])[shared]
    return np.array(chosen, np.int64)
