"""Chooses each item's direct prerequisites so that its whole path is right.

Taking a prerequisite puts everything behind it on the path too. So it is taken when, over all the steps that it
would add, the chances of being needed outweigh a price per step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import adjacency

Numbers = NDArray[np.int64]

_LENIENCE = 0.85  # a missing step is harder for a learner to notice than a spare one
_LOWEST_PRICE = 0.1


class _Path(NamedTuple):
    steps: Numbers  # an item and everything behind it
    chances: Floats  # that the item needs each


def select(chances: csr_array, given: Pairs, barred: Pairs, prices: Floats) -> Pairs:
    """The edges to add to the `given` ones, which have no cycle. `chances` has a row per dependent."""
    size = chances.shape[0]
    fixed, refused = adjacency(given[:, ::-1], size), adjacency(barred[:, ::-1], size)
    is_worth = chances.data >= prices.repeat(np.diff(chances.indptr))
    offered = csr_array(chances * (csr_array((is_worth, chances.indices, chances.indptr), chances.shape) > refused))
    paths: dict[int, _Path] = {}
    chosen = []
    for item in _learning_order(offered, fixed):
        chance, on_path = np.zeros(size, np.float32), np.zeros(size, bool)
        scored, values = _row(chances, item)
        chance[scored] = values
        for parent in _row(fixed, item)[0]:
            _take(paths[parent], 1, chance, on_path)
        contenders = [each for each in _row(offered, item)[0].tolist() if each in paths and not on_path[each]]
        chosen += [(parent, item) for parent in _worth_taking(contenders, paths, chance, on_path, prices[item])]
        on_path[item], chance[item] = True, 1
        steps = np.flatnonzero(on_path)
        paths[item] = _Path(steps, chance[steps])
    return np.array(chosen, np.int64).reshape(-1, 2)


def step_prices(chances: csr_array, known: NDArray[np.int64]) -> Floats:
    """Per item, the chance at which a step is worth as much as it costs. `known` counts the steps that labels give it.

    It is the collection's own, except that an item whose path is mostly known has more to lose by a guess.
    """
    common = _best_cut(chances.data, 0)
    own = [_best_cut(_row(chances, item)[1], steps) if steps else 0 for item, steps in enumerate(known)]
    return np.maximum(_LENIENCE * np.maximum(own, common), _LOWEST_PRICE)


def _best_cut(chances: Floats, certain: int) -> float:
    """With calibrated chances, F1 is highest when the cut is at half of that F1."""
    ranked = np.concatenate([[certain], np.sort(chances)[::-1]], dtype=float).cumsum()
    return float(np.max(ranked / (certain + np.arange(len(ranked)) + ranked[-1] + 1e-9)))


def _worth_taking(
    contenders: list[int], paths: dict[int, _Path], chance: Floats, on_path: NDArray[np.bool_], price: float
) -> Iterator[int]:
    """The contender that gains most, again and again, for as long as one gains."""
    if not contenders:
        return
    steps, behind = map(np.concatenate, zip(*(paths[each] for each in contenders), strict=True))
    through = np.repeat(np.arange(len(contenders)), [len(paths[each].steps) for each in contenders])
    worth = np.maximum(chance[steps], chance[contenders][through] * behind) - price
    while (gains := np.bincount(through, worth * ~on_path[steps])).max() > 0:
        parent = contenders[gains.argmax()]
        _take(paths[parent], chance[parent], chance, on_path)
        yield parent


def _take(path: _Path, likelihood: float, chance: Floats, on_path: NDArray[np.bool_]) -> None:
    """A step is at least as likely as the chain that brings it, which also covers the pairs that have no score."""
    on_path[path.steps] = True
    chance[path.steps] = np.maximum(chance[path.steps], likelihood * path.chances)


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
