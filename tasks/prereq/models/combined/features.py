"""Gathers every kind of evidence about some pairs into one table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.models.combined import kernels
from prereq.models.combined.matrices import Columns, PairSet, marked, shares, strongest
from prereq.models.combined.prior import generality, prior
from prereq.models.combined.profile import Profile, text_features
from prereq.models.combined.structure import Known, label_features
from prereq.models.evidence import Clicks, Floats, Items


@dataclass(frozen=True)
class Table:
    pairs: PairSet
    alike: Columns  # per pair, and the same for its reverse
    directed: Columns  # per pair
    traits: Columns  # per item

    def rows(self, chosen: NDArray[np.int64]) -> Columns:
        reverse, first, second = self.pairs.reverse[chosen], self.pairs.first[chosen], self.pairs.second[chosen]
        columns = {name: values[chosen] for name, values in self.alike.items()}
        for name, values in self.directed.items():
            columns |= {name: values[chosen], f"{name}, reversed": values[reverse]}
        for name, values in self.traits.items():
            values = values.astype(np.float32)
            columns |= {f"{name}, of prerequisite": values[first], f"{name}, of dependent": values[second]}
            columns[f"{name}, difference"] = values[first] - values[second]
        return columns


@dataclass(frozen=True)
class Featurizer:
    profile: Profile
    covers: csr_array  # how far each item teaches, or is taught by, each of the other level
    other: Known  # the other level's labels
    clicks: Clicks | None

    @cached_property
    def kernel(self) -> Floats | None:
        return kernels.kernel(self.profile) if self.profile.size <= kernels.MOST_ITEMS else None

    def unlabelled(self, pairs: PairSet) -> Table:
        """What needs none of this level's labels."""
        alike, directed = text_features(self.profile, pairs)
        directed |= _order(self.profile.items, pairs) | self._across(pairs) | self._clicks(pairs)
        directed["prior"] = prior(self.profile, pairs, alike | directed)
        return Table(pairs, alike, directed, self.profile.traits | {"generality": generality(self.profile)})

    def labelled(self, known: Known, pairs: PairSet) -> Table:
        alike, directed, traits = label_features(self.profile, known, pairs)
        if self.kernel is not None:
            more = kernels.kernel_features(self.kernel, known, pairs)
            directed, traits = directed | more[0], traits | more[1]
        return Table(pairs, alike, directed, traits)

    def _across(self, pairs: PairSet) -> Columns:
        if not self.covers.nnz:
            return {}
        covers = shares(strongest(self.covers, 16), 0.5)
        return {"other level": pairs.product(covers, self.other.reach, csr_array(covers.T))}

    def _clicks(self, pairs: PairSet) -> Columns:
        if self.clicks is None:
            return {}
        return {
            f"clicks: {name}": pairs.product(marked(self.clicks.pairs, pairs.size, np.nan_to_num(values)))
            for name, values in zip(self.clicks.columns, self.clicks.values.T, strict=True)
        }


def _order(items: Items, pairs: PairSet) -> Columns:
    placed = (items.series >= 0) & np.isfinite(items.position)
    if not placed.any():
        return {}
    step = np.zeros(len(items))
    step[placed] = np.unique(np.column_stack([items.series, items.position])[placed], axis=0, return_inverse=True)[
        1
    ].ravel()
    first, second = pairs.first, pairs.second
    together = placed[first] & placed[second] & (items.series[first] == items.series[second])
    return {"steps later": np.where(together, step[second] - step[first], 0)}
