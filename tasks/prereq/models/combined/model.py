"""The combined model at one level: training it, and turning its log-odds into scores."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from prereq.models.combined.features import Featurizer
from prereq.models.combined.matrices import PairSet, Table
from prereq.models.combined.structure import Known
from prereq.models.combined.training import Heads
from prereq.models.evidence import Floats, Pairs
from prereq.models.reach import holds, pairs_of

_EVEN = 15  # given 1s at which the learned model and the prior weigh the same
_MISSING = 0.5  # the share of edges between labelled items that a list of 1s is taken to lack
_SURE, _IMPLIED = 0.999, 0.98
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
        """A row for pairs like the given labels, and a row for all pairs."""
        text = self.featurizer.unlabelled(pairs)
        prior = text.directed["prior"]
        if self.heads is None:
            return np.array([prior, prior])
        overall, *given = self._learned(self.heads, text)
        trust = 1 / (1 + (_EVEN / self.known.yes.nnz) ** 2)
        if not given:
            # The head was taught to find hidden edges. Between labelled items, few edges are really missing.
            overall += np.log(_MISSING) * (self.known.seen[pairs.first] & self.known.seen[pairs.second])
            return np.array([trust * overall + (1 - trust) * prior] * 2)
        score = trust * given[0] + (1 - trust) * prior
        # The overall head reads an unlabelled pair as a 0, which is right only as far as the labels are thorough.
        thorough = trust * self._thoroughness()
        return np.array([score, np.minimum(score, thorough * overall + (1 - thorough) * (score + prior) / 2)])

    def _learned(self, heads: Heads, text: Table) -> Floats:
        every, featurizer = np.column_stack([text.pairs.first, text.pairs.second]), self.featurizer
        labels = featurizer.with_chains(featurizer.labelled(self.known, every), self.known, heads.direct)
        learners = [heads.overall, *([heads.given] if heads.given else [])]
        chunks = (text.rows(part) | labels.rows(part) for part in np.array_split(every, len(every) // _CHUNK + 1))
        return np.hstack([[learner.log_odds(columns) for learner in learners] for columns in chunks])

    def _thoroughness(self) -> float:
        """The share of the likeliest pairs of labelled items that the labels settle, one way or the other."""
        known, close = self.known, pairs_of(self.featurizer.close)
        close = close[known.seen[close].all(axis=1)]
        table = self.featurizer.unlabelled(PairSet(close, len(known.seen)))
        likeliest = close[np.argsort(-table.directed["prior"][table.pairs.find(close)])[: known.seen.sum()]]
        return float(holds(known.implied + known.implied.T + known.no, likeliest).sum() / max(1, len(likeliest)))

    def _settle(self, chance: Floats, pairs: PairSet) -> Floats:
        """Given labels stand, and the two directions of a pair share less than one whole."""
        known = self.known
        yes, no = pairs.product(known.yes) > 0, pairs.product(known.no) > 0
        if not (self.heads and self.heads.given):
            implied = pairs.product(known.implied) > 0
            chance[:, implied[pairs.reverse]] = 1 - _SURE
            chance[:, implied] = _IMPLIED
        chance[:, no | yes[pairs.reverse]] = 1 - _SURE
        chance[:, yes] = _SURE
        chance[:, pairs.first == pairs.second] = 0
        return chance / ((chance + chance[:, pairs.reverse]) / 0.999).clip(min=1)
