"""Gathers every kind of evidence about some pairs into tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import pairs_of
from prereq.learn.models.combined import kernels
from prereq.learn.models.combined.chains import chain_features
from prereq.learn.models.combined.linear import Linear
from prereq.learn.models.combined.matrices import Columns, PairSet, Table, marked, shares, strongest
from prereq.learn.models.combined.order import order_features
from prereq.learn.models.combined.prior import generality, prior
from prereq.learn.models.combined.profile import Profile, text_features
from prereq.learn.models.combined.structure import Known, label_features
from prereq.learn.models.evidence import Clicks

# Kernels and chains need item-by-item matrices, so larger levels go without them.
MOST_DENSE = 1200


@dataclass(frozen=True)
class Featurizer:
    profile: Profile
    covers: csr_array  # how far each item teaches, or is taught by, each item of the other level
    other: Known  # the other level's labels
    clicks: Clicks | None

    @cached_property
    def close(self) -> csr_array:
        """Pairs that are alike, or where one mentions the other."""
        links = self.profile.links
        close = strongest(self.profile.near, 20) + links["uses"] + strongest(links["words"], 8)
        return csr_array(close + close.T)

    @cached_property
    def near(self) -> Pairs:
        """The pairs among which the first stage looks for direct edges."""
        return pairs_of(self.close) if self.profile.size <= MOST_DENSE else np.zeros((0, 2), np.int64)

    @cached_property
    def near_table(self) -> Table:
        return self.unlabelled(PairSet(self.near, self.profile.size))

    @cached_property
    def _near_rows(self) -> Columns:
        return self.near_table.rows(self.near)

    @cached_property
    def _kernel(self) -> Floats:
        return kernels.kernel(self.profile)

    def unlabelled(self, pairs: PairSet) -> Table:
        """What needs none of this level's labels."""
        table = text_features(self.profile, pairs)
        table.directed.update(order_features(self.profile.items, pairs) | self._across(pairs) | self._clicks(pairs))
        table.traits["generality"] = generality(self.profile)
        table.directed["prior"] = prior(table)
        return table

    def labelled(self, known: Known, pairs: Pairs) -> Table:
        """What the labels in view say about these pairs, and about the near ones."""
        wanted = PairSet(np.concatenate([pairs, self.near]), self.profile.size)
        table = label_features(self.profile, known, wanted)
        if self.profile.size <= MOST_DENSE:
            table |= kernels.kernel_features(self._kernel, known, wanted)
        return table

    def with_chains(self, labelled: Table, known: Known, direct: Linear | None) -> Table:
        if direct is None:
            return labelled
        chance = expit(direct.log_odds(self._near_rows | labelled.rows(self.near)))
        return labelled | chain_features(known, self.near, chance, labelled.pairs)

    def _across(self, pairs: PairSet) -> Columns:
        if not self.covers.nnz:
            return {}
        covers = shares(strongest(self.covers, 16), 0.1)
        return {"other level": pairs.product(covers, self.other.reach, csr_array(covers.T))}

    def _clicks(self, pairs: PairSet) -> Columns:
        if self.clicks is None:
            return {}
        # Every feature is also read from the reversed pair, so the backward columns would be repeats.
        return {
            f"clicks {name}": pairs.product(marked(self.clicks.pairs, pairs.size, np.log1p(np.nan_to_num(values))))
            for name, values in zip(self.clicks.columns, self.clicks.values.T, strict=True)
            if "backward" not in name
        }
