"""Finds each item's best partners among those in its neighbourhood, a block of rows at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from prereq.core.pairs import Floats
from prereq.core.threads import parallel_map
from prereq.text.nearest import Indexes, neighbourhoods

Affinity = Callable[[Indexes, Indexes], Floats]  # some rows and columns of an item-by-item matrix

_GROUP = 16  # columns


def best_nearby(affinity: Affinity, asked: Floats, offered: Floats, count: int, above: float) -> csr_array:
    """Each item's best partners. The two have a vector per item, whose dot products say roughly where to look."""
    parts = neighbourhoods(asked, offered)
    if not parts:
        return csr_array((0, 0))
    found = parallel_map(lambda part: best(affinity(*part), *part, len(offered), count, above), parts)
    return csr_array(vstack(found))[np.argsort(np.concatenate([rows for rows, _ in parts]))]


def best_products(asked: Floats, offered: Floats, count: int, above: float) -> csr_array:
    return best_nearby(lambda rows, columns: asked[rows] @ offered[columns].T, asked, offered, count, above)


def best(block: Floats, rows: Indexes, columns: Indexes, size: int, count: int, above: float = -np.inf) -> csr_array:
    """The largest entries of each row, with a column for each of `size` items. An item's own entry is overwritten."""
    _, row, column = np.intersect1d(rows, columns, assume_unique=True, return_indices=True)
    block[row, column] = -np.inf
    chosen = highest(block, count)
    values = np.take_along_axis(block, chosen, axis=1)
    kept = values > above
    return csr_array((values[kept], (np.nonzero(kept)[0], columns[chosen[kept]])), shape=(len(rows), size))


def highest(block: Floats, count: int) -> NDArray[np.int64]:
    """The columns of each row's largest entries, in no order."""
    columns = _contenders(block, count)
    return np.take_along_axis(columns, _highest(np.take_along_axis(block, columns, axis=1), count), axis=1)


def _contenders(block: Floats, count: int) -> NDArray[np.int64]:
    """Columns among which each row's best must be. Taking maxima is ten times as fast as partitioning."""
    rows, width = block.shape
    groups = width // _GROUP if width > 4 * _GROUP * count else 0
    found = [np.tile(np.arange(groups * _GROUP, width), (rows, 1))]
    if groups:
        leaders = _highest(block[:, : groups * _GROUP].reshape(rows, _GROUP, groups).max(axis=1), count)
        found += [leaders + member * groups for member in range(_GROUP)]
    return np.hstack(found)


def _highest(values: Floats, count: int) -> NDArray[np.int64]:
    return np.argpartition(-values, min(count, values.shape[1]) - 1, axis=1)[:, :count]
