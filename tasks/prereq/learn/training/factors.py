"""Gives every pair of a large level a score of its own, in storage that grows with the items alone.

Each item is scored against a few landmark items, and those scores are extended to all pairs (Nyström's method).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logit

from prereq.core.pairs import Floats
from prereq.learn.models.calibration import Scorer
from prereq.learn.models.neighbours import best_products

_FEWEST, _MOST = 4, 96  # landmarks
_RANK = 24
_NOISE = 2.5  # a component is damped if it is within this many times the size of a typical one
_SURE = 0.9  # a higher score is a label's, which says little of other pairs


@dataclass(frozen=True)
class Factors:
    """A row per item. The dot product of a prerequisite's and a dependent's is the pair's log-odds."""

    as_prerequisite: Floats
    as_dependent: Floats

    def likeliest(self, count: int, above: float) -> csr_array:
        """For each row's item, the prerequisites with the highest estimates."""
        return best_products(self.as_dependent, self.as_prerequisite, count, logit(above)).astype(bool)


def factorize(score: Scorer, size: int, budget: int, seed: int) -> Factors:
    """`budget` is about how many pairs may be scored."""
    count = min(size, int(np.clip(budget // (2 * size), _FEWEST, _MOST)))
    landmarks = np.random.default_rng(seed).choice(size, count, replace=False)
    pairs = np.column_stack([np.repeat(np.arange(size), count), np.tile(landmarks, size)])
    log_odds = logit(score(np.concatenate([pairs, pairs[:, ::-1]])).clip(1e-4, _SURE))
    before, after = (_without_self_pairs(half.reshape(size, count), landmarks) for half in np.split(log_odds, 2))

    # What each item adds to all of its pairs is known from all landmarks, so only the rest needs factoring.
    mean, leads, follows = before.mean() / 2 + after.mean() / 2, before.mean(axis=1), after.mean(axis=1)
    before, after = (
        before - leads[:, None] - follows[landmarks] + mean,
        after - follows[:, None] - leads[landmarks] + mean,
    )
    left, sizes, right = np.linalg.svd(before[landmarks])
    inverse = (sizes / (sizes**2 + (_NOISE * np.median(sizes)) ** 2 + 1e-6))[:_RANK]
    ones = np.ones(size)
    return Factors(
        np.column_stack([leads - mean, ones, before @ right[:_RANK].T * inverse]).astype(np.float32),
        np.column_stack([ones, follows, after @ left[:, :_RANK]]).astype(np.float32),
    )


def _without_self_pairs(log_odds: Floats, landmarks: NDArray[np.int64]) -> Floats:
    """An item with itself scores 0, which would pass for a pattern."""
    log_odds[landmarks, np.arange(len(landmarks))] = np.median(log_odds[landmarks], axis=1)
    return log_odds
