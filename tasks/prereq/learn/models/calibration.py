"""Moves probabilities from one class ratio to another."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize
from scipy.sparse import csr_array
from scipy.special import expit, logit

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.reach import adjacency, bounded_closure

Scorer = Callable[[Pairs], Floats]

# What is assumed before any label is seen, and how many pairs that belief is worth.
_USUAL_PREVALENCE, _USUAL_WEIGHT = 0.03, 200
_SAMPLE = 10_000


def only_positive(labels: Labels) -> bool:
    """Whether the labels list what is true and leave the rest unsaid, so that scores are for all pairs.

    A few given 0s, as from a review, do not change that. dbt decides, by sampling negatives.
    """
    return bool(labels.label.all() or not labels.given.all())


def labelled_items(labels: Labels) -> NDArray[np.int64]:
    return np.unique(labels.pairs[labels.given])


def known_positives(labels: Labels, size: int) -> csr_array:
    """The pairs that are given as 1 or implied, less those given as 0."""
    known = bounded_closure(labels, size) + adjacency(labels.pairs[labels.label == 1], size)
    return known > adjacency(labels.pairs[labels.given & (labels.label == 0)], size)


def prevalence(labels: Labels, size: int) -> float:
    """The share of all ordered pairs of labelled items that the labels give or imply. Sparse labels make it low."""
    positives, count = known_positives(labels, size).nnz, len(labelled_items(labels))
    return float(positives + _USUAL_PREVALENCE * _USUAL_WEIGHT) / (count * (count - 1) + _USUAL_WEIGHT)


def shifted(probabilities: Floats, log_odds: float) -> Floats:
    return expit(logit(np.clip(probabilities, 1e-12, 1 - 1e-12, dtype=np.float64)) + log_odds)


def random_pairs(items: NDArray[np.int64], count: int, rng: np.random.Generator) -> Pairs:
    """Drawn with replacement from two or more items. No item is paired with itself."""
    first = rng.integers(len(items), size=count)
    second = (first + rng.integers(1, len(items), size=count)) % len(items)
    return items[np.column_stack([first, second])]


def shift_to_all_pairs(score: Scorer, labels: Labels, size: int) -> float:
    """The change of log odds, never upward, that brings the mean score of random pairs down to the prevalence.

    The textbook correction, by the ratio of the two priors, holds only if the labelled negatives are random pairs.
    People label likely pairs instead.
    """
    items = labelled_items(labels)
    if len(items) < 2:
        return 0.0
    sample, target = score(random_pairs(items, _SAMPLE, np.random.default_rng(0))), prevalence(labels, size)
    if shifted(sample, 0).mean() <= target:
        return 0.0
    return float(brentq(lambda log_odds: shifted(sample, log_odds).mean() - target, -60, 0))


def platt(log_odds: Floats, label: NDArray[np.int8]) -> tuple[float, float]:
    """The slope and intercept that calibrate log odds, held near 1 and 0 while there are few labels."""

    def loss(line: Floats) -> float:
        moved = line[0] * log_odds + line[1]
        return np.sum(np.logaddexp(0, moved) - label * moved) + 2 * np.log(line[0]) ** 2 + 0.1 * line[1] ** 2

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(0.01, 10), (None, None)]).x
    return float(slope), float(intercept)
