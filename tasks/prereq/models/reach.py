"""What chains of labels imply, for a subset of the labels. dbt's closure covers the whole set."""

import numpy as np
from scipy.sparse import csr_array

from prereq.models.evidence import Labels, Pairs


def adjacency(pairs: Pairs, size: int) -> csr_array:
    return csr_array((np.ones(len(pairs), bool), (pairs[:, 0], pairs[:, 1])), shape=(size, size))


def closure(labels: Labels, size: int, depth: int | None = None) -> csr_array:
    """True where a chain of positive labels leads from row to column. A pair given both ways implies nothing."""
    positive = adjacency(labels.pairs[labels.label == 1], size)
    step = positive > positive.T
    reached, frontier, hops = step, step, 1
    while frontier.nnz and hops != depth:
        frontier = (frontier @ step) > reached
        reached, hops = reached + frontier, hops + 1
    return csr_array(reached > adjacency(np.arange(size).repeat(2).reshape(-1, 2), size))
