"""The combined model at one level: training it, and turning its log-odds into scores."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, logit

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import holds, pairs_of
from prereq.learn.models.combined.features import Featurizer
from prereq.learn.models.combined.matrices import PairSet, Table
from prereq.learn.models.combined.structure import LabelGraph
from prereq.learn.models.combined.training import Heads

# Where a learned head and the prior weigh the same. Explicit negatives say more than positive-only labels.
_EVEN_GIVEN, _EVEN_IMPLIED = 15, 120
_MISSING = 0.5  # the share of edges between labelled items that a list of 1s is taken to lack
_SURE, _IMPLIED = 0.999, 0.98
_UNDER_HALF, _SQUEEZE = 0.49, 0.1  # the weaker of two likely directions goes just under a half, and keeps its rank
_AGAINST = 0.1  # what is left of a score when the labels say the reverse, as real labels have cycles


def _trust(ones: int, even: int) -> float:
    return ones**2 / (ones**2 + even**2)


@dataclass
class Model:
    featurizer: Featurizer
    known: LabelGraph
    heads: Heads | None
    # Callers ask for both kinds of score for the same pairs, and the features are most of the cost.
    _last: tuple[Pairs, Floats] | None = field(default=None, repr=False)

    def score(self, pairs: Pairs) -> Floats:
        return self._both(pairs)[0]

    def overall(self, pairs: Pairs) -> Floats:
        return self._both(pairs)[1]

    def unlabelled(self, pairs: Pairs) -> Floats:
        columns = self.featurizer.unlabelled(PairSet(pairs, self.featurizer.size)).rows(pairs)
        return expit(columns.get("prior for paths", columns["prior"]))

    def _both(self, pairs: Pairs) -> Floats:
        if not len(pairs):
            return np.zeros((2, 0))
        if self._last is None or not np.array_equal(self._last[0], pairs):
            both_ways = PairSet(pairs, self.featurizer.size)
            self._last = pairs.copy(), self._settle(self._log_odds(both_ways), both_ways)[:, both_ways.find(pairs)]
        return self._last[1].copy()

    def _log_odds(self, pairs: PairSet) -> Floats:
        """A row for pairs like the given labels, a row for all pairs, and a row that ranks a pair's two directions."""
        text = self.featurizer.unlabelled(pairs)
        prior = text.directed["prior"]
        for_paths = text.directed.get("prior for paths", prior)
        if self.heads is None:
            return np.array([prior, for_paths, prior])
        overall, *given = self._learned(self.heads, text)
        if not given:
            trust = _trust(self.known.implied.nnz, _EVEN_IMPLIED)
            # The head was taught to find hidden edges. Between labelled items, few edges are really missing.
            overall += np.log(_MISSING) * (self.known.seen[pairs.first] & self.known.seen[pairs.second])
            return trust * overall + (1 - trust) * np.array([prior, for_paths, prior])
        trust = _trust(self.known.yes.nnz, _EVEN_GIVEN)
        score = trust * given[0] + (1 - trust) * (prior + self._shift_to_given())
        # The overall head reads an unlabelled pair as a 0, which is right only as far as the labels are thorough.
        thorough = trust * self._thoroughness()
        blended = thorough * overall + (1 - thorough) * (score + for_paths) / 2
        return np.array([score, np.minimum(score, blended), overall])

    def _learned(self, heads: Heads, text: Table) -> Floats:
        every, featurizer = np.column_stack([text.pairs.first, text.pairs.second]), self.featurizer
        labels = featurizer.with_chains(featurizer.labelled(self.known, every), self.known, heads.direct)
        learners = list(filter(None, [heads.overall, heads.given]))
        return text.apply(lambda columns: np.array([learner.log_odds(columns) for learner in learners]), labels)

    def _prior(self, pairs: Pairs) -> Floats:
        return self.featurizer.unlabelled(PairSet(pairs, self.featurizer.size)).rows(pairs)["prior"]

    def _shift_to_given(self) -> float:
        """The log-odds that bring the prior to the class ratio of the given labels."""
        labels = self.known.labels
        return float(
            logit((labels.label.sum() + 1) / (len(labels.label) + 2)) - logit(expit(self._prior(labels.pairs)).mean())
        )

    def _thoroughness(self) -> float:
        """The share of the likeliest pairs of labelled items that the labels settle, one way or the other."""
        known, close = self.known, pairs_of(self.featurizer.prior.close)
        close = close[known.seen[close].all(axis=1)]
        likeliest = close[np.argsort(-self._prior(close))[: known.seen.sum()]]
        return float(holds(known.implied + known.implied.T + known.no, likeliest).sum() / max(1, len(likeliest)))

    def _settle(self, log_odds: Floats, pairs: PairSet) -> Floats:
        """Given labels stand, and at most one direction of a pair reaches a half."""
        known, chance, lead = self.known, expit(log_odds[:2]), log_odds[2].copy()
        yes, no = pairs.product(known.yes) > 0, pairs.product(known.no) > 0
        settled = yes
        if not (self.heads and self.heads.given):
            settled = pairs.product(known.implied) > 0
            chance[:, settled] = _IMPLIED
        chance[:, settled[pairs.reverse] & ~settled] *= _AGAINST
        chance[:, no], chance[:, yes], lead[settled] = 1 - _SURE, _SURE, np.inf
        chance[:, pairs.first == pairs.second] = 0
        # Among pairs that people label, both directions can look likely. Scaling both down would lose the right one.
        weaker = (chance >= 0.5) & (chance[:, pairs.reverse] >= 0.5) & (lead <= lead[pairs.reverse])
        return np.where(weaker, _UNDER_HALF - _SQUEEZE * (1 - chance), chance)
