"""Pairs of numbered items, and labels on them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Level = Literal["concept", "resource"]
LEVELS: tuple[Level, ...] = ("concept", "resource")
Pairs = NDArray[np.int64]  # shape (n, 2): prerequisite, dependent
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Labels:
    """Given labels and sampled negatives. Implied pairs are left out, since they depend on what is held out."""

    pairs: Pairs
    label: NDArray[np.int8]
    given: NDArray[np.bool_]  # False for a sampled negative

    def where(self, keep: NDArray[np.bool_]) -> "Labels":
        return Labels(self.pairs[keep], self.label[keep], self.given[keep])


NO_LABELS = Labels(np.zeros((0, 2), np.int64), np.zeros(0, np.int8), np.zeros(0, bool))
