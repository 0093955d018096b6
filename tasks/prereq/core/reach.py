"""What chains of labels imply, for a subset of the labels. dbt's closure covers the whole set."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Labels, Pairs


def adjacency(pairs: Pairs, size: int) -> csr_array:
    return csr_array((np.ones(len(pairs), bool), (pairs[:, 0], pairs[:, 1])), shape=(size, size))


def closure(labels: Labels, size: int, depth: int | None = None) -> csr_array:
    """True where a chain of positive labels leads from row to column. A pair given both ways implies nothing."""
    return bounded_closure(labels, size, depth, limit=size * size)


def bounded_closure(labels: Labels, size: int, depth: int | None = None, limit: int = 1_000_000) -> csr_array:
    """`closure`, less the longest chains where it might otherwise pass `limit` pairs, as it can for a big catalogue."""
    positive = adjacency(labels.pairs[labels.label == 1], size)
    step = positive > positive.T
    branches = np.diff(step.indptr).astype(np.int64)
    reached, frontier, hops = step, step, 1
    while frontier.nnz and hops != depth:
        if np.minimum(np.diff(reached.indptr) + frontier @ branches, size).sum() > limit:
            break
        frontier = (frontier @ step) > reached
        reached, hops = reached + frontier, hops + 1
    return csr_array(reached > adjacency(np.arange(size).repeat(2).reshape(-1, 2), size))


def pairs_of(matrix: csr_array) -> Pairs:
    return np.column_stack(matrix.nonzero()).astype(np.int64)


def holds(matrix: csr_array, pairs: Pairs) -> NDArray[np.bool_]:
    """Whether each pair is set in the matrix."""
    return values_at(matrix, pairs).astype(bool)


def values_at(matrix: csr_array, pairs: Pairs) -> NDArray:
    matrix.sort_indices()  # which lets scipy search by halves
    return np.asarray(matrix[pairs[:, 0], pairs[:, 1]]).ravel() if len(pairs) else np.zeros(0, matrix.dtype)
