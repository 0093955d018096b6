"""A language model's picks of direct prerequisites, trusted as far as they agree with the other evidence."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import rankdata

from prereq.core.pairs import Floats, Labels
from prereq.core.reach import bounded_closure, values_at
from prereq.learn.models.combined.matrices import Columns, PairSet, marked

_USELESS, _SOUND = 0.55, 0.68  # the agreement, as an AUC, at which trust starts and at which it is whole
# Changes of log-odds at full trust.
_PICKED, _PASSED_OVER = 3.0, -2.0
_ON_CHAIN, _OFF_CHAIN = 2.0, -0.6
_DEPTHS = (1, 3, None)


@dataclass(frozen=True)
class Picks:
    """Each matrix has a row per prerequisite."""

    picked: csr_array
    passed_over: csr_array
    chains: csr_array  # 1 for a pick, and less for the ends of a longer chain of picks
    is_asked: Floats  # per item
    trust: float

    def features(self, pairs: PairSet) -> Columns:
        return {"picks' chain": pairs.product(self.chains), "passed over": pairs.product(self.passed_over)}

    def direct(self, pairs: PairSet) -> Floats:
        """What the picks add to the log-odds of a direct edge."""
        return self.trust * pairs.product(_PICKED * self.picked + _PASSED_OVER * self.passed_over)

    def chain(self, pairs: PairSet) -> Floats:
        """And to those of a chain."""
        gain = (_ON_CHAIN - _OFF_CHAIN) * np.sqrt(pairs.product(self.chains))
        return self.trust * (gain + _OFF_CHAIN * self.is_asked[pairs.second])


def weighed(answers: Labels, needs: csr_array) -> Picks:
    """`needs` is what the other evidence makes of direct edges, with a row per dependent."""
    size = needs.shape[0]
    picked, passed_over = (marked(answers.pairs[answers.label == label], size).sign() for label in (1, 0))
    chains = sum(bounded_closure(answers, size, depth).astype(np.float32) for depth in _DEPTHS) / len(_DEPTHS)
    is_asked = np.isin(np.arange(size), answers.pairs[:, 1]).astype(np.float32)
    trust = (_agreement(answers.label == 1, values_at(needs, answers.pairs[:, ::-1])) - _USELESS) / (_SOUND - _USELESS)
    return Picks(picked, passed_over, csr_array(chains), is_asked, float(np.clip(trust, 0, 1)))


def _agreement(is_picked: np.ndarray, chance: Floats) -> float:
    """How often a pick has a higher chance than a pair that was passed over, less one standard error."""
    picks, others = is_picked.sum(), (~is_picked).sum()
    if not picks or not others:
        return 0.0
    auc = (rankdata(chance)[is_picked].mean() - (picks + 1) / 2) / others
    return float(auc - np.sqrt((picks + others + 1) / (12 * picks * others)))
