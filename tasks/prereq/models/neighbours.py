"""Finds each item's best partners, with only a block of rows of the item-by-item matrix in memory."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.models.evidence import Floats

_CELLS = 4_000_000  # of a dense block


def blocks(rows: int, columns: int) -> Iterator[slice]:
    step = max(1, _CELLS // max(1, columns))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def best(block: Floats, items: NDArray[np.int64] | slice, count: int, above: float = -np.inf) -> csr_array:
    """The largest entries of each row, where the rows are those of `items`. An item's own entry is overwritten."""
    rows = np.arange(len(block))
    block[rows, np.arange(block.shape[1])[items]] = -np.inf
    count = min(count, block.shape[1])
    columns = np.argpartition(-block, count - 1, axis=1)[:, :count]
    values = np.take_along_axis(block, columns, axis=1)
    kept = values > above
    return csr_array((values[kept], (rows.repeat(count)[kept.ravel()], columns[kept])), shape=block.shape)
