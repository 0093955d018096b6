"""Matrix work over chosen pairs of items, without ever holding all pairs of a large catalogue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import matmul
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from prereq.core.pairs import Floats, Pairs
from prereq.core.threads import blocks, parallel_map
from prereq.learn.models.neighbours import Affinity, best_nearby
from prereq.text.nearest import Indexes

Matrix: TypeAlias = Floats | csr_array
Columns = dict[str, Floats]

TRAIT_ENDINGS = (": of prerequisite", ": of dependent", ": lead")

_CHUNK = 20_000  # pairs
_COMMON = 0.08  # of the items
_CELLS_PER_PAIR = 100  # with more than this, looking pairs up one by one beats filling the block


class PairSet:
    """Some pairs together with their reverses, each once, sorted by first item."""

    def __init__(self, pairs: Pairs, size: int) -> None:
        self.size = size
        self._keys = np.unique(np.concatenate([pairs @ [size, 1], pairs @ [1, size]]))
        self.first, self.second = np.divmod(self._keys, size)
        self._rows, self._row = np.unique(self.first, return_inverse=True)
        self.reverse = self.find(np.column_stack([self.second, self.first]))

    def find(self, pairs: Pairs) -> NDArray[np.int64]:
        return np.searchsorted(self._keys, pairs @ [self.size, 1])

    def __len__(self) -> int:
        return len(self.first)

    def product(self, *factors: Matrix) -> Floats:
        """Each pair's entry in the product of the factors."""
        factors = tuple(each if isinstance(each, np.ndarray) else each.tocsr() for each in factors)

        def entries(rows: slice, part: slice) -> Floats:
            whole = rows == slice(0, self.size)
            block = reduce(matmul, factors[1:], factors[0] if whole else factors[0][self._rows[rows]])
            # Looking a pair up means reading its whole row.
            if np.prod(block.shape) < max(_CELLS_PER_PAIR, block.size / block.shape[0]) * (part.stop - part.start):
                block = dense(block)
            return block[self._row[part] - rows.start, self.second[part]]

        return self._by_blocks(entries, self.size)

    def dots(self, left: Matrix, right: Matrix) -> Floats:
        """The dot product of the first item's row in `left` with the second's in `right`."""
        if self.size**2 < _CELLS_PER_PAIR * len(self):
            is_full = not isinstance(right, np.ndarray) and right.nnz > _COMMON * np.prod(right.shape)
            return self.product(dense(left), dense(right).T) if is_full else self.product(left, right.T)
        if isinstance(right, np.ndarray):

            def of_dense(_: slice, part: slice) -> Floats:
                return np.einsum("ij,ij->i", left[self.first[part]], right[self.second[part]])

            return self._by_blocks(of_dense, 4 * right.shape[1] * self._partners)
        if left.size < right.size:  # the cost follows the entries of `right`
            return self.dots(right, left)[self.reverse]

        def of_sparse(rows: slice, part: slice) -> Floats:
            block, others = dense(left[self._rows[rows]]), right[self.second[part]]
            # With the block's rows laid end to end, and each other row shifted to face its own, this is one product.
            shift = ((self._row[part] - rows.start) * block.shape[1]).astype(others.indices.dtype)
            others.indices += shift.repeat(np.diff(others.indptr))
            others.resize(len(shift), block.size)
            return others @ block.ravel()

        return self._by_blocks(of_sparse, max(left.shape[1], 4 * self._partners * right.nnz // self.size))

    @property
    def _partners(self) -> int:
        return len(self) // max(1, len(self._rows))

    def _by_blocks(self, work: Callable[[slice, slice], Floats], width: int) -> Floats:
        """A value for each pair. `work` is given a run of the distinct first items, and the run of their pairs."""

        def of_block(rows: slice) -> Floats:
            return work(rows, slice(*np.searchsorted(self._row, [rows.start, rows.stop])))

        return np.concatenate([[], *parallel_map(of_block, blocks(len(self._rows), width))], dtype=np.float32)


@dataclass(frozen=True)
class Table:
    """Features of a set of pairs, kept compact until rows are wanted."""

    pairs: PairSet
    alike: Columns  # per pair, and the same for its reverse
    directed: Columns  # per pair
    traits: Columns  # per item

    def __or__(self, more: "Table") -> "Table":
        return Table(self.pairs, self.alike | more.alike, self.directed | more.directed, self.traits | more.traits)

    def rows(self, pairs: Pairs) -> Columns:
        """Each pair is also described by its reverse, and by both of its items."""
        return self._at(self.pairs.find(pairs))

    def apply(self, function: Callable[[Columns], Floats], more: "Table | None" = None) -> Floats:
        """The function's values for every pair of the set, from few rows at a time. `more` has at least those pairs."""

        def rows(part: slice) -> Columns:
            pairs = np.column_stack([self.pairs.first[part], self.pairs.second[part]])
            return self._at(part) | (more.rows(pairs) if more else {})

        parts = (slice(start, start + _CHUNK) for start in range(0, max(1, len(self.pairs)), _CHUNK))
        return np.concatenate(parallel_map(lambda part: function(rows(part)), parts), axis=-1)

    def _at(self, chosen: NDArray[np.int64] | slice) -> Columns:
        reverse, first, second = self.pairs.reverse[chosen], self.pairs.first[chosen], self.pairs.second[chosen]
        columns = {name: values[chosen] for name, values in self.alike.items()}
        for name, values in self.directed.items():
            columns |= {name: values[chosen], f"{name}: reversed": values[reverse]}
        for name, values in self.traits.items():
            one, other = values.astype(np.float32)[first], values.astype(np.float32)[second]
            columns |= zip((name + ending for ending in TRAIT_ENDINGS), (one, other, one - other), strict=True)
        return columns


def dense(matrix: Matrix) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def marked(pairs: Pairs, size: int, values: Floats | float = 1.0) -> csr_array:
    return csr_array((np.full(len(pairs), values, np.float32), tuple(pairs.T)), shape=(size, size))


def scaled(matrix: csr_array, rows: NDArray | None = None, columns: NDArray | None = None) -> csr_array:
    if rows is not None:
        matrix = diags_array(rows.astype(np.float32)) @ matrix
    if columns is not None:
        matrix = matrix @ diags_array(columns.astype(np.float32))
    return csr_array(matrix)


def shares(matrix: csr_array, slack: float = 1e-9) -> csr_array:
    """Rows that sum to one. With `slack`, a row of little weight sums to less."""
    return scaled(matrix, rows=1 / (matrix.sum(axis=1) + slack))


def rarity(count: csr_array) -> Floats:
    """The inverse document frequency of each column."""
    return np.log((count.shape[0] + 1) / (count.sign().sum(axis=0) + 0.5))


def off_diagonal(matrix: csr_array) -> csr_array:
    return csr_array(matrix - diags_array(matrix.diagonal()))


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The largest entries of each row. None may be negative."""
    entries = matrix.tocoo()
    # The bits of such floats sort as the floats do, and one key sorts several times as fast as two.
    order = np.argsort((entries.row.astype(np.int64) << 32) - entries.data.astype(np.float32).view(np.int32))
    keep = order[np.arange(len(order)) - matrix.indptr[entries.row] < count]
    return csr_array((entries.data[keep], (entries.row[keep], entries.col[keep])), shape=matrix.shape)


def ranks_within(group: NDArray[np.int64], values: Floats) -> Floats:
    """How many of its group's values are higher than each. None may be negative."""
    codes = (group.astype(np.int64) << 32) - values.astype(np.float32).view(np.int32).clip(min=0)
    ordered = np.sort(codes)
    above = np.searchsorted(ordered, codes) - np.searchsorted(ordered, (group.astype(np.int64) << 32) - (1 << 31))
    return above.astype(np.float32)


def mean_cosines(views: Sequence[Matrix]) -> Affinity:
    """Gives the cosines of some items with others, as a mean over the views."""
    size = views[0].shape[0]
    wide = hstack([view for view in views if not isinstance(view, np.ndarray)], format="csc")
    # A sparse product is slow on the columns that many items share, so those join the dense ones.
    common = np.diff(wide.indptr) > _COMMON * size
    full = np.hstack([*(view for view in views if isinstance(view, np.ndarray)), wide[:, common].toarray()])
    rare = csr_array(wide[:, ~common])

    def cosines(rows: Indexes, columns: Indexes) -> Floats:
        return (full[rows] @ full[columns].T + (rare[columns] @ rare[rows].T).toarray().T) / len(views)

    return cosines


def neighbours(views: Sequence[Matrix], count: int) -> csr_array:
    """Each item's highest cosines."""
    meanings = np.hstack([view for view in views if isinstance(view, np.ndarray)])
    return best_nearby(mean_cosines(views), meanings, meanings, count, above=0)


def standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() + 1e-6)
