"""Chooses each item's direct prerequisites so that its whole path is right, the most basic items first.

Taking a prerequisite puts everything behind it on the path too. So it is taken when the steps that it would add are
likely enough on the whole, by a threshold that follows from the item's own probabilities.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs

Numbers = NDArray[np.int64]

# An item's threshold, as a share of the one that would give its path the best F1 if the probabilities were exact.
# Labels leave out true pairs, so probabilities that are learned from them run low.
_SHARE, _LOWEST_THRESHOLD = 0.6, 0.12
# An edge is the first thing that a learner sees, so a barely likely step must not become one just for being a leaf.
_EDGE_COST = 0.15


class _Path(NamedTuple):
    steps: Numbers  # an item and everything behind it
    probabilities: Floats  # that the item needs each


def select(
    needed: csr_array, direct: csr_array, known: Numbers, given: csr_array, denied: csr_array, threshold: float | None
) -> Pairs:
    """The (dependent, prerequisite) pairs to add to the `given` ones, which have no cycle.

    Each matrix has a row per dependent. `known` counts the steps that labels put on each path. With a `threshold`,
    every pair that reaches it is taken, unless it is implied or denied or would close a cycle.
    """
    if threshold is None:
        utility = needed + 2 * direct.minimum(needed)  # a direct prerequisite is missed more than a distant one
        best = np.array([_best_threshold(_row(needed, item)[1], steps) for item, steps in enumerate(known)])
        thresholds = np.maximum(_SHARE * best, _LOWEST_THRESHOLD)
    else:
        utility, thresholds = needed, np.full(len(known), threshold, np.float32)
    offered = csr_array(utility, copy=True)
    offered.data[offered.data < thresholds.repeat(np.diff(offered.indptr))] = 0
    offered.eliminate_zeros()
    paths: dict[int, _Path] = {}
    chosen = []
    for item in _learning_order(offered, given):
        path = _GrowingPath(_dense_row(needed, item), _dense_row(utility, item), thresholds[item])
        for parent in _row(given, item)[0]:
            path.take(paths[parent], 1)
        (parents, values), barred = _row(offered, item), _row(denied, item)[0]
        for parent in parents[np.argsort(-values, kind="stable")].tolist():
            if parent not in paths or path.has[parent] or (len(barred) and np.isin(barred, paths[parent].steps).any()):
                continue
            if threshold or path.gain(paths[parent], path.probability[parent]) > 0:
                path.take(paths[parent], path.probability[parent])
                chosen.append((item, parent))
        paths[item] = path.ending_at(item)
    return np.array(chosen, np.int64).reshape(-1, 2)


class _GrowingPath:
    """One item's path while it is chosen.

    A step is at least as likely as the chain that brings it, which also covers the pairs that have no score.
    """

    def __init__(self, probability: Floats, utility: Floats, threshold: float) -> None:
        self.probability, self.has = probability, np.zeros(len(probability), bool)
        self._utility, self._threshold, self._edge_cost = utility, threshold, 0.0

    def gain(self, more: _Path, probability: float) -> float:
        utility = np.maximum(self._utility[more.steps], probability * more.probabilities) - self._threshold
        return float(utility @ ~self.has[more.steps]) - self._edge_cost

    def take(self, more: _Path, probability: float) -> None:
        self.has[more.steps], self._edge_cost = True, _EDGE_COST
        self.probability[more.steps] = np.maximum(self.probability[more.steps], probability * more.probabilities)

    def ending_at(self, item: int) -> _Path:
        steps = np.flatnonzero(self.has)
        return _Path(np.append(steps, item), np.append(self.probability[steps], np.float32(1)))


def _best_threshold(probabilities: Floats, certain: int) -> float:
    """With calibrated probabilities, F1 is highest when the threshold is at half of that F1."""
    ranked = np.concatenate([[certain], np.sort(probabilities)[::-1]], dtype=float).cumsum()
    return float(np.max(ranked / (certain + np.arange(len(ranked)) + ranked[-1] + 1e-9)))


def _learning_order(offered: csr_array, fixed: csr_array) -> Iterator[int]:
    """Next comes the item with the least left to wait for, and never before a given prerequisite."""
    leads, frees = csr_array((offered - offered.T).maximum(0).T.power(2)), csr_array(fixed.T)
    waiting, blocked = leads.sum(axis=0).astype(float), fixed.sum(axis=1)
    queue = np.where(blocked, np.inf, waiting)
    for _ in range(len(queue)):
        yield (item := int(queue.argmin()))
        (later, lead), (freed, _) = _row(leads, item), _row(frees, item)
        waiting[later] -= lead
        waiting[item] = np.inf
        blocked[freed] -= 1
        changed = np.concatenate([later, freed, [item]])
        queue[changed] = np.where(blocked[changed], np.inf, waiting[changed])


def _row(matrix: csr_array, row: int) -> tuple[Numbers, Floats]:
    part = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[part], matrix.data[part]


def _dense_row(matrix: csr_array, row: int) -> Floats:
    dense, (columns, values) = np.zeros(matrix.shape[1], np.float32), _row(matrix, row)
    dense[columns] = values
    return dense
