"""Gathers every kind of evidence about some pairs into tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from prereq.core.pairs import Pairs
from prereq.core.reach import pairs_of
from prereq.learn.models.combined.chains import chain_features
from prereq.learn.models.combined.kernels import Group, groups, kernel_features
from prereq.learn.models.combined.linear import Linear
from prereq.learn.models.combined.matrices import Columns, PairSet, Table, marked, shares, strongest
from prereq.learn.models.combined.prior import Prior
from prereq.learn.models.combined.structure import LabelGraph, label_features
from prereq.learn.models.evidence import Clicks

_NEAR_PAIRS, _FEWEST_NEAR = 20_000, 6  # in all and per item, before their reverses join them
_ACROSS = 8  # the log-odds that a pair gains where the other level's labels order it


@dataclass(frozen=True)
class Featurizer:
    prior: Prior
    covers: csr_array  # how far each item teaches, or is taught by, each item of the other level
    other: LabelGraph  # the other level's labels
    clicks: Clicks | None

    @property
    def size(self) -> int:
        return self.prior.profile.size

    @cached_property
    def near(self) -> Pairs:
        """The pairs among which the first stage looks for direct edges, both ways and in order."""
        likeliest = strongest(self.prior.needs, max(_FEWEST_NEAR, _NEAR_PAIRS // self.size))
        return pairs_of(csr_array(likeliest + likeliest.T).sorted_indices())

    @cached_property
    def near_table(self) -> Table:
        return self.unlabelled(PairSet(self.near, self.size))

    @cached_property
    def _groups(self) -> list[Group]:
        return groups(self.prior.profile)

    def unlabelled(self, pairs: PairSet) -> Table:
        """What needs none of this level's labels."""
        table = self.prior.features(pairs)
        table.directed.update(self._across(pairs) | self._clicks(pairs))
        if (across := table.directed.get("other level")) is not None:
            for name in table.directed.keys() & {"prior", "prior for paths"}:
                table.directed[name] += _ACROSS * (across - across[pairs.reverse])
        return table

    def labelled(self, known: LabelGraph, pairs: Pairs) -> Table:
        """What the labels in view say about these pairs, and about the near ones."""
        wanted = PairSet(np.concatenate([pairs, self.near]), self.size)
        return label_features(self.prior.profile, known, wanted) | kernel_features(self._groups, known, wanted)

    def with_chains(self, labelled: Table, known: LabelGraph, direct: Linear | None) -> Table:
        if direct is None:
            return labelled
        chance = expit(self.near_table.apply(direct.log_odds, labelled))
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
