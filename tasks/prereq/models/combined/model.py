"""The combined model at one level: training it, and turning its log-odds into scores."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from prereq.models.combined.features import Featurizer
from prereq.models.combined.matrices import PairSet
from prereq.models.combined.structure import Known
from prereq.models.combined.training import Heads
from prereq.models.evidence import Floats, Pairs

_EVEN = 15  # given 1s at which the learned model and the prior weigh the same
_SURE = 0.995
_CHUNK = 20_000


@dataclass
class Model:
    featurizer: Featurizer
    known: Known
    heads: Heads | None
    # Callers ask for both kinds of score for the same pairs, and the features are most of the cost.
    _last: tuple[Pairs, Floats] | None = field(default=None, repr=False)

    def score(self, pairs: Pairs) -> Floats:
        return self._both(pairs)[0]

    def overall(self, pairs: Pairs) -> Floats:
        return self._both(pairs)[1]

    def _both(self, pairs: Pairs) -> Floats:
        if not len(pairs):
            return np.zeros((2, 0))
        if self._last is None or not np.array_equal(self._last[0], pairs):
            both_ways = PairSet(pairs, self.featurizer.profile.size)
            self._last = (
                pairs.copy(),
                self._settle(expit(self._log_odds(both_ways)), both_ways)[:, both_ways.find(pairs)],
            )
        return self._last[1].copy()

    def _log_odds(self, pairs: PairSet) -> Floats:
        text = self.featurizer.unlabelled(pairs)
        prior = np.tile(text.directed["prior"], (2, 1))
        if self.heads is None:
            return prior
        every, learned = np.column_stack([pairs.first, pairs.second]), np.zeros_like(prior)
        labels = self.featurizer.with_chains(self.featurizer.labelled(self.known, every), self.known, self.heads.direct)
        for rows in np.array_split(np.arange(len(pairs)), len(pairs) // _CHUNK + 1):
            columns = text.rows(every[rows]) | labels.rows(every[rows])
            learned[:, rows] = self.heads.overall.log_odds(columns)
            if self.heads.given:
                learned[0, rows] = self.heads.given.log_odds(columns)
        trust = 1 / (1 + (_EVEN / max(1, self.known.yes.nnz)) ** 2)
        return trust * learned + (1 - trust) * prior

    def _settle(self, chance: Floats, pairs: PairSet) -> Floats:
        """Given labels stand, and the two directions of a pair share at most one whole."""
        known = self.known
        yes, no = pairs.product(known.yes) > 0, pairs.product(known.no) > 0
        if not (self.heads and self.heads.given):
            implied = pairs.product(known.implied) > 0
            chance[:, implied] = chance[:, implied].clip(min=0.95)
        chance[:, no | yes[pairs.reverse]] = 1 - _SURE
        chance[:, yes] = _SURE
        chance[:, pairs.first == pairs.second] = 0
        return chance / ((chance + chance[:, pairs.reverse]) / 0.999).clip(min=1)
