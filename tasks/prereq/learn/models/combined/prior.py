"""The model that needs no labels. It guesses each item's direct prerequisites, then judges any pair in their light."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import pairs_of, values_at
from prereq.learn.models.combined.books.model import NEGLIGIBLE, Estimates
from prereq.learn.models.combined.curriculum import Ancestry, curriculum_features
from prereq.learn.models.combined.matrices import PairSet, Table, marked, off_diagonal, shares, strongest
from prereq.learn.models.combined.network import Network, shipped
from prereq.learn.models.combined.order import order_features
from prereq.learn.models.combined.profile import Profile, text_features

_PARENTS, _ANCESTORS = 6, 64  # kept per item
_AGAINST_GRADES = -4  # log-odds. A learner cannot be sent to a later grade's book, whatever the texts suggest


@dataclass(frozen=True)
class Prior:
    profile: Profile
    ancestry: Ancestry | None
    networks: Mapping[str, Network] = field(default_factory=shipped)
    books: Estimates | None = None  # these overrule the networks, for a pair of concepts that both have them

    @cached_property
    def close(self) -> csr_array:
        """The pairs among which direct edges are sought, both ways: alike, or where one draws on the other."""
        links = self.profile.links
        close = strongest(self.profile.near, 16) + strongest(links["uses"], 12) + strongest(links["words"], 6)
        close += sum(
            strongest(links[name], 10) for name in ("explanation", "beside", "taught", "needed") if name in links
        )
        if self.ancestry:
            close += self.ancestry.likely_pairs(10)
        if self.books:
            close += strongest(self.books.direct, 10)
        return csr_array(close + close.T).sorted_indices()

    @cached_property
    def near(self) -> Pairs:
        return pairs_of(self.close)

    @cached_property
    def needs(self) -> csr_array:
        """How likely the column's item is to be a direct prerequisite of the row's, over the near pairs."""
        if self.books and self.books.is_judged.all():
            return self.books.direct
        near = self.near[~self.books.is_judged[self.near].all(axis=1)] if self.books else self.near
        log_odds = self._log_odds("direct", self.signals(PairSet(near, self.profile.size)))
        guessed = marked(near[:, ::-1], self.profile.size, expit(log_odds))
        return guessed + self.books.direct if self.books else guessed

    @cached_property
    def parents(self) -> csr_array:
        """Each row's likeliest direct prerequisites, as shares."""
        return shares(strongest(self.needs, _PARENTS).power(2), 0.01)

    @cached_property
    def walk(self) -> csr_array:
        """How often a walk back from the row's item, from parent to parent, passes the column's."""
        passed = self.parents
        for _ in range(5):
            passed = strongest(off_diagonal(self.parents + 0.9 * self.parents @ passed), _ANCESTORS)
        return passed

    def signals(self, pairs: PairSet) -> Table:
        """What the texts, the order and the curriculum say of the pairs themselves."""
        table = text_features(self.profile, pairs)
        table.directed.update(order_features(self.profile.items, pairs))
        return table | curriculum_features(self.ancestry, pairs) if self.ancestry else table

    def inherited(self, pairs: PairSet) -> Table:
        """An item needs whatever its likely prerequisites need."""
        backwards = {"parents' walk": pairs.product(self.walk), "parents' mentions": pairs.product(self._mentions)}
        if self.ancestry:
            backwards["parents' curriculum chain"] = pairs.dots(self._behind, self.ancestry.wide)
        traits = {"walked through": np.log(self.walk.sum(axis=0) + 0.5)}
        return Table(pairs, {}, {name: values[pairs.reverse] for name, values in backwards.items()}, traits)

    def features(self, pairs: PairSet) -> Table:
        """Among them is `prior`, the log-odds that a chain leads from the first item to the second."""
        table = self.signals(pairs) | self.inherited(pairs)
        alone = self._log_odds("chain", table)
        # The two directions exclude each other.
        prior = table.directed["prior"] = alone - np.logaddexp(0, alone[pairs.reverse])
        if self.books:
            is_judged, needed = (
                self.books.is_judged[pairs.first] & self.books.is_judged[pairs.second],
                pairs.product(self.books.needed)[pairs.reverse],
            )
            # Paths follow the books alone, which an unrelated book cannot change. The mean ranks distant pairs better.
            opinions = {
                "prior": (needed + expit(prior)) / 2,
                "prior for paths": np.maximum(needed, NEGLIGIBLE * expit(prior)),
            }
            for name, probability in opinions.items():
                table.directed[name] = np.where(is_judged, logit(probability.clip(1e-9, 0.999)), prior)
        return table

    def direct(self, pairs: Pairs) -> Floats:
        return values_at(self.needs, pairs[:, ::-1])

    def reasons(self, pairs: Pairs) -> list[str | None]:
        return self.ancestry.reasons(self.profile.items.titles, pairs) if self.ancestry else [None] * len(pairs)

    def _log_odds(self, network: str, table: Table) -> Floats:
        against_grades = table.directed["later grade"][table.pairs.reverse]
        return table.apply(self.networks[network].log_odds) + _AGAINST_GRADES * against_grades

    @cached_property
    def _mentions(self) -> csr_array:
        links = self.profile.links
        return self.parents @ (links["uses"] + links.get("explanation", 0) + links.get("taught", 0))

    @cached_property
    def _behind(self) -> csr_array | None:
        return self.ancestry and self.parents @ (self.ancestry.behind + self.ancestry.wide)
