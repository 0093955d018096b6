"""The baseline: a pair is as likely as the labels make it by reachability alone."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import only_positive, prevalence
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.models.folds import pair_folds

_FOLDS = 5
_FOLD_CLOSURE = 250_000  # pairs, which is plenty for an estimate
_PRIOR_WEIGHT = 2
_IMPLIED_PRIOR, _REVERSED_PRIOR = 0.95, 0.01
_UNIMPLIED_CEILING = 0.25  # so that the baseline draws no edge that the labels do not imply


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    return {level: _fit(evidence.labels[level], len(evidence.items[level]), settings) for level in evidence.wanted}


def _fit(labels: Labels, size: int, settings: Settings) -> Fitted:
    share = prevalence(labels, size)
    given = labels.where(labels.given)
    base = share if only_positive(labels) else (given.label.sum() + 1) / (len(given.label) + 2)
    rates = _rates(labels, size, base, settings)
    overall_rates = rates.copy()
    overall_rates[:2] = np.minimum(rates[:2], min(share, _UNIMPLIED_CEILING))

    reach = bounded_closure(labels, size, settings.labels.depth)
    denied, affirmed = (adjacency(given.pairs[given.label == value], size) for value in (0, 1))

    def score(pairs: Pairs, by_case: Floats) -> Floats:
        return np.select([holds(denied, pairs), holds(affirmed, pairs)], [0.0, 1.0], by_case[_case(reach, pairs)])

    return Fitted(
        score=lambda pairs: score(pairs, overall_rates if only_positive(labels) else rates),
        overall=lambda pairs: score(pairs, overall_rates),
        note="" if len(given.label) else "There are no labels, so every pair gets the same score.",
    )


def _case(reach: csr_array, pairs: Pairs) -> NDArray[np.int64]:
    """0 where no chain joins the pair, 1 where one leads backwards, 2 forwards, and 3 both ways."""
    return 2 * holds(reach, pairs) + holds(reach, pairs[:, ::-1])


def _rates(labels: Labels, size: int, base: float, settings: Settings) -> Floats:
    """How often each case is positive, judging every label by the chains of the other folds."""
    fold = pair_folds(labels.pairs, _FOLDS, np.random.default_rng(settings.seed))
    case = np.zeros(len(fold), np.int64)
    for held in (fold == number for number in range(_FOLDS)):
        reach = bounded_closure(labels.where(~held), size, settings.labels.depth, _FOLD_CLOSURE)
        case[held] = _case(reach, labels.pairs[held])
    prior = np.array([base, min(base, _REVERSED_PRIOR), _IMPLIED_PRIOR, 0.5])
    positives, counts = np.bincount(case, labels.label, 4), np.bincount(case, minlength=4)
    return (positives + _PRIOR_WEIGHT * prior) / (counts + _PRIOR_WEIGHT)
