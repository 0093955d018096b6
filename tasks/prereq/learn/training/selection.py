"""Chooses each item's direct prerequisites so that its whole path is right.

Taking a prerequisite puts everything behind it on the path too. So it is taken when, over all the steps that it
would add, the chances of being needed outweigh a price per step.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import adjacency

Numbers = NDArray[np.int64]

# The price, as a share of the cut that would give the best F1 if the chances were exact. Labels leave out true pairs,
# so chances that are learned from them run low, and the share falls as more of the items have a labelled path.
_LABELLED, _PRICE = (0, 0.4), (0.9, 0.6)
_LOWEST_PRICE = 0.08
# An edge is the first thing that a learner sees, so a barely likely step must not become one just for being a leaf.
_EDGE_PRICE = 0.15


@dataclass(frozen=True)
class Chances:
    """A row per dependent, over the pairs that no label settles."""

    chain: csr_array  # that the column's item is on the row's path
    direct: csr_array  # that it is a direct prerequisite
    known: Numbers  # per item, the steps that the labels put on its path

    @cached_property
    def worth(self) -> csr_array:
        """A direct prerequisite is missed more than a distant one."""
        return self.chain + 2 * self.direct.minimum(self.chain)

    @cached_property
    def prices(self) -> Floats:
        """Per item. It is the same for all, except that one whose path is mostly known has more to lose by a guess."""
        common = _best_cut(self.chain.data, 0)
        own = [_best_cut(_row(self.chain, item)[1], steps) if steps else 0 for item, steps in enumerate(self.known)]
        share = np.interp(np.mean(self.known > 0), _LABELLED, _PRICE)
        return np.maximum(share * np.maximum(own, common), _LOWEST_PRICE)


class _Path(NamedTuple):
    steps: Numbers  # an item and everything behind it
    chances: Floats  # that the item needs each


def select(chances: Chances, given: Pairs, denied: Pairs, threshold: float | None) -> Pairs:
    """The edges to add to the `given` ones, which have no cycle. Some may be implied by others."""
    size, worth = len(chances.known), chances.worth if threshold is None else chances.chain
    prices = chances.prices if threshold is None else np.full(size, threshold, np.float32)
    fixed, refused = adjacency(given[:, ::-1], size), adjacency(denied[:, ::-1], size)
    is_worth = worth.data >= prices.repeat(np.diff(worth.indptr))
    offered = csr_array(worth * (csr_array((is_worth, worth.indices, worth.indptr), worth.shape) > refused))
    paths: dict[int, _Path] = {}
    chosen = []
    for item in _learning_order(offered, fixed):
        path = _Draft(_dense_row(chances.chain, item), _dense_row(worth, item), prices[item])
        for parent in _row(fixed, item)[0]:
            path.take(paths[parent], 1)
        parents, values = _row(offered, item)
        for parent in parents[np.argsort(-values, kind="stable")].tolist():
            if parent not in paths or path.has[parent] or np.isin(paths[parent].steps, _row(refused, item)[0]).any():
                continue
            if threshold or path.gain(paths[parent], path.chance[parent]) > 0:
                path.take(paths[parent], path.chance[parent])
                chosen.append((parent, item))
        paths[item] = path.ending_at(item)
    return np.array(chosen, np.int64).reshape(-1, 2)


class _Draft:
    """One item's path while it is chosen.

    A step is at least as likely as the chain that brings it, which also covers the pairs that have no score.
    """

    def __init__(self, chance: Floats, worth: Floats, price: float) -> None:
        self.chance, self.has = chance, np.zeros(len(chance), bool)
        self._worth, self._price, self._edge_price = worth, price, 0.0

    def gain(self, more: _Path, chance: float) -> float:
        worth = np.maximum(self._worth[more.steps], chance * more.chances) - self._price
        return float(worth @ ~self.has[more.steps]) - self._edge_price

    def take(self, more: _Path, chance: float) -> None:
        self.has[more.steps], self._edge_price = True, _EDGE_PRICE
        self.chance[more.steps] = np.maximum(self.chance[more.steps], chance * more.chances)

    def ending_at(self, item: int) -> _Path:
        steps = np.flatnonzero(self.has)
        return _Path(np.append(steps, item), np.append(self.chance[steps], np.float32(1)))


def _best_cut(chances: Floats, certain: int) -> float:
    """With calibrated chances, F1 is highest when the cut is at half of that F1."""
    ranked = np.concatenate([[certain], np.sort(chances)[::-1]], dtype=float).cumsum()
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
