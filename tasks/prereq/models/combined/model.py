"""The combined model at one level: training it, and turning its log-odds into scores."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from prereq.models.combined.episodes import examples
from prereq.models.combined.features import Featurizer
from prereq.models.combined.learner import Learner, learn
from prereq.models.combined.matrices import PairSet
from prereq.models.combined.structure import Known
from prereq.models.evidence import Floats, Pairs

_FEWEST = 5  # given 1s, below which nothing is learned
_EVEN = 15  # given 1s at which the learned model and the prior weigh the same
_SURE = 0.995
_CHUNK = 20_000


@dataclass(frozen=True)
class Heads:
    overall: Learner | None = None
    given: Learner | None = None  # only where some given labels are 0

    def importances(self) -> dict[str, float]:
        """Each feature's share of the trees' gain."""
        gains: Counter[str] = Counter()
        for name, gain in (head.gains() if (head := self.given or self.overall) else {}).items():
            gains[name.split(", ")[0]] += gain  # type: ignore[assignment]
        return {name: gain / gains.total() for name, gain in gains.most_common() if gain} or {"prior": 1.0}


def train(featurizer: Featurizer, known: Known, seed: int) -> Heads:
    if known.yes.nnz < _FEWEST:
        return Heads()
    given, overall = examples(featurizer, known, np.random.default_rng(seed), 1)
    return Heads(learn(overall, seed), learn(given, seed) if known.no.nnz else None)


@dataclass
class Model:
    featurizer: Featurizer
    known: Known
    heads: Heads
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
            self._last = pairs.copy(), self._settle(expit(self._log_odds(both_ways)), both_ways)[:, both_ways.asked]
        return self._last[1].copy()

    def _log_odds(self, pairs: PairSet) -> Floats:
        text = self.featurizer.unlabelled(pairs)
        prior = np.tile(text.directed["prior"], (2, 1))
        if self.heads.overall is None:
            return prior
        labels, learned = self.featurizer.labelled(self.known, pairs), np.zeros_like(prior)
        for rows in np.array_split(np.arange(len(pairs)), len(pairs) // _CHUNK + 1):
            columns = text.rows(rows) | labels.rows(rows)
            learned[:, rows] = self.heads.overall.log_odds(columns)
            if self.heads.given:
                learned[0, rows] = self.heads.given.log_odds(columns)
        trust = 1 / (1 + (_EVEN / max(1, self.known.yes.nnz)) ** 2)
        return trust * learned + (1 - trust) * prior

    def _settle(self, chance: Floats, pairs: PairSet) -> Floats:
        """Given labels stand, and the two directions of a pair share at most one whole."""
        known = self.known
        yes, no = pairs.product(known.yes) > 0, pairs.product(known.no) > 0
        if not known.no.nnz:
            implied = pairs.product(known.implied) > 0
            chance[:, implied] = chance[:, implied].clip(min=0.95)
        chance[:, no | yes[pairs.reverse]] = 1 - _SURE
        chance[:, yes] = _SURE
        chance[:, pairs.first == pairs.second] = 0
        return chance / ((chance + chance[:, pairs.reverse]) / 0.999).clip(min=1)
