"""Training examples that look like use: some labels are hidden, and their pairs are described from the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.models.combined.features import Featurizer
from prereq.models.combined.matrices import Columns, PairSet
from prereq.models.combined.structure import Known, know
from prereq.models.evidence import Floats, Labels, Pairs

_FOLDS = 8
_ROWS = 12_000  # of each kind: given labels, implied pairs, near others and far others


@dataclass(frozen=True)
class Examples:
    columns: Columns
    label: NDArray[np.bool_]
    offset: Floats  # log-odds that sampling added
    pairs: Pairs

    def where(self, keep: NDArray[np.bool_]) -> "Examples":
        columns = {name: values[keep] for name, values in self.columns.items()}
        return Examples(columns, self.label[keep], self.offset[keep], self.pairs[keep])


def examples(featurizer: Featurizer, known: Known, rng: np.random.Generator, rounds: int) -> tuple[Examples, Examples]:
    """Examples like the given labels, and examples that stand for all pairs of labelled items."""
    size, labels = featurizer.profile.size, known.labels
    parts: list[Columns] = []
    drawn = []
    for _ in range(rounds):
        pairs, label, offset, given = _draw(featurizer, known, rng, _ROWS // (3 * rounds))
        for hide in (_hide_items, _hide_pairs):
            for kept, asked in hide(labels, pairs, size, rng):
                if not asked.any() or not kept.any():
                    continue
                chosen = PairSet(pairs[asked], size)
                parts.append(featurizer.labelled(know(labels.where(kept), size), chosen).rows(chosen.asked))
                drawn.append((pairs[asked], label[asked], offset[asked], given[asked]))
    pairs, label, offset, given = map(np.concatenate, zip(*drawn, strict=True))
    chosen = PairSet(pairs, size)
    columns = featurizer.unlabelled(chosen).rows(chosen.asked)
    for name in max(parts, key=len):
        columns[name] = np.concatenate([part.get(name, np.zeros(len(part["chain"]))) for part in parts])
    everything = Examples(columns, label, offset, pairs)
    return everything.where(given), everything.where(~given)


def _hide_items(labels: Labels, pairs: Pairs, size: int, rng: np.random.Generator) -> Iterator[tuple[NDArray, NDArray]]:
    fold = rng.permutation(size) % _FOLDS
    for k in range(_FOLDS):
        yield (fold[labels.pairs] != k).all(axis=1), (fold[pairs] == k).any(axis=1)


def _hide_pairs(labels: Labels, pairs: Pairs, size: int, rng: np.random.Generator) -> Iterator[tuple[NDArray, NDArray]]:
    """A pair and its reverse are hidden together."""
    keys, place = np.unique(np.sort(np.concatenate([labels.pairs, pairs])) @ [size, 1], return_inverse=True)
    of_labels, of_pairs = np.split((rng.permutation(len(keys)) % _FOLDS)[place], [len(labels.pairs)])
    for k in range(_FOLDS):
        yield of_labels != k, of_pairs == k


def _draw(featurizer: Featurizer, known: Known, rng: np.random.Generator, most: int) -> tuple[NDArray, ...]:
    """Pairs with their label, their offset and whether they are given.

    Most pairs are plainly unrelated, so near ones are drawn more often. The offset undoes that exactly.
    """
    size, seen = featurizer.profile.size, np.flatnonzero(known.seen)
    near = featurizer.profile.near["all"] + featurizer.profile.links["uses"]
    near = csr_array(near + near.T)

    def inside(matrix: csr_array, pairs: Pairs) -> NDArray[np.bool_]:
        return np.isin(pairs @ [size, 1], np.column_stack(matrix.nonzero()) @ [size, 1])

    def some(matrix: csr_array) -> tuple[Pairs, float]:
        pairs = np.column_stack(matrix.nonzero()).astype(np.int64)
        pairs = pairs[known.seen[pairs].all(axis=1)]
        return rng.permutation(pairs)[:most], min(1, most / max(1, len(pairs)))

    positives, positive_rate = some(known.implied)
    close, close_rate = some(near)
    far = seen[np.column_stack(np.divmod(rng.choice(len(seen) ** 2, min(most, len(seen) ** 2), False), len(seen)))]
    far_rate = len(far) / len(seen) ** 2
    others = np.concatenate([close, far[~inside(near, far) & (far[:, 0] != far[:, 1])]])
    overall = np.concatenate([positives, others[~inside(known.implied, others)]])
    offset = np.log(positive_rate / np.where(inside(near, overall), close_rate, far_rate))

    rows = rng.permutation(len(known.labels.pairs))[: 3 * most if known.no.nnz else 0]
    pairs = np.concatenate([known.labels.pairs[rows], overall])
    label = np.concatenate([known.labels.label[rows] == 1, np.arange(len(overall)) < len(positives)])
    return pairs, label, np.concatenate([np.zeros(len(rows)), offset]), np.arange(len(pairs)) < len(rows)
