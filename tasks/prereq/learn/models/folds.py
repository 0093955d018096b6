"""Folds for cross-validation within a model. A pair and its reverse always share one."""

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import Pairs


def pair_folds(pairs: Pairs, folds: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """A random fold for each pair."""
    count, group = _groups(pairs)
    return rng.permutation(count)[group] % folds


def stratified_folds(pairs: Pairs, label: NDArray[np.int8], folds: int, seed: int) -> NDArray[np.int64]:
    """Pairs are dealt out in order of label, so that each fold gets its part of both classes."""
    count, group = _groups(pairs)
    share = np.bincount(group, label) / np.bincount(group)
    order = np.lexsort([np.random.default_rng(seed).random(count), share])
    return np.argsort(order)[group] % folds


def _groups(pairs: Pairs) -> tuple[int, NDArray[np.int64]]:
    """How many unordered pairs there are, and which of them each pair is."""
    unordered, group = np.unique(pairs.min(axis=1) << 32 | pairs.max(axis=1), return_inverse=True)
    return len(unordered), group
