"""Finds each item's best partners, with only a block of rows of the item-by-item matrix in memory."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from prereq.core.pairs import Floats
from prereq.core.threads import blocks, parallel_map

_GROUP = 16  # columns


def best_of_all(affinity: Callable[[slice], Floats], size: int, count: int, above: float) -> csr_array:
    """Each item's best partners. `affinity` gives some rows of the item-by-item matrix."""
    found = parallel_map(lambda rows: best(affinity(rows), rows, count, above), blocks(size, size))
    return csr_array(vstack(found)) if found else csr_array((0, 0))


def best(block: Floats, items: NDArray[np.int64] | slice, count: int, above: float = -np.inf) -> csr_array:
    """The largest entries of each row, where the rows are those of `items`. An item's own entry is overwritten."""
    rows = np.arange(len(block))
    block[rows, np.arange(block.shape[1])[items]] = -np.inf
    columns = highest(block, count)
    values = np.take_along_axis(block, columns, axis=1)
    kept = values > above
    return csr_array((values[kept], (np.nonzero(kept)[0], columns[kept])), shape=block.shape)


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
