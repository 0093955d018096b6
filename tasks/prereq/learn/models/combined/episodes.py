"""Training examples that look like use: some labels are hidden, and their pairs are described from the rest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import holds, pairs_of
from prereq.learn.models.combined.matrices import Columns
from prereq.learn.models.combined.structure import LabelGraph, build_label_graph
from prereq.learn.models.folds import pair_folds

_ITEM_FOLDS, _PAIR_FOLDS = 8, 12


@dataclass(frozen=True)
class Draw:
    """Pairs to ask about, with their answers."""

    pairs: Pairs
    label: NDArray[np.bool_]
    offset: Floats  # the log-odds that sampling added
    given: NDArray[np.bool_]  # True for a given label, False for a pair that stands for all pairs

    def where(self, keep: NDArray[np.bool_]) -> "Draw":
        return Draw(self.pairs[keep], self.label[keep], self.offset[keep], self.given[keep])


@dataclass(frozen=True)
class Episode:
    known: LabelGraph
    asked: Draw
    near: NDArray[np.bool_]  # which of the near pairs are hidden


@dataclass(frozen=True)
class Examples:
    pairs: Pairs
    columns: Columns
    label: NDArray[np.bool_]
    offset: Floats


def episodes(
    known: LabelGraph, drawn: Draw, near: Pairs, rng: np.random.Generator, share: float = 1
) -> Iterator[Episode]:
    """Hides each item once, and each pair once along with its reverse. Only a `share` of those folds are played."""
    size, labels = len(known.seen), known.labels
    pairs = np.concatenate([labels.pairs, drawn.pairs, near])
    by_item, by_pair = (rng.permutation(size) % _ITEM_FOLDS)[pairs], pair_folds(pairs, _PAIR_FOLDS, rng)[:, None]
    for folds in (by_item, by_pair):
        every = np.unique(folds)
        for fold in every[: math.ceil(share * len(every))]:
            hidden = np.split((folds == fold).any(axis=1), np.cumsum([len(labels.pairs), len(drawn.pairs)]))
            if hidden[1].any() and not hidden[0].all():
                yield Episode(build_label_graph(labels.where(~hidden[0]), size), drawn.where(hidden[1]), hidden[2])


def draw(known: LabelGraph, near: csr_array, most_given: int, most: int, rng: np.random.Generator) -> Draw:
    """Given labels, and up to `most` each of the implied, the near and the far pairs of labelled items.

    Most pairs are plainly unrelated, so near ones are drawn more often. The offset undoes that exactly.
    """
    seen = np.flatnonzero(known.seen)

    def some(matrix: csr_array) -> tuple[Pairs, float]:
        pairs = pairs_of(matrix)
        pairs = pairs[known.seen[pairs].all(axis=1)]
        return rng.permutation(pairs)[:most], min(1, most / max(1, len(pairs)))

    positives, positive_rate = some(known.implied)
    close, close_rate = some(near)
    far = seen[np.column_stack(np.divmod(rng.choice(len(seen) ** 2, min(most, len(seen) ** 2), False), len(seen)))]
    others = np.concatenate([close, far[~holds(near, far) & (far[:, 0] != far[:, 1])]])
    overall = np.concatenate([positives, others[~holds(known.implied, others)]])
    offset = np.log(positive_rate / np.where(holds(near, overall), close_rate, len(far) / len(seen) ** 2))

    rows = rng.permutation(len(known.labels.pairs))[:most_given]
    pairs = np.concatenate([known.labels.pairs[rows], overall])
    label = np.concatenate([known.labels.label[rows] == 1, np.arange(len(overall)) < len(positives)])
    return Draw(pairs, label, np.concatenate([np.zeros(len(rows)), offset]), np.arange(len(pairs)) < len(rows))
