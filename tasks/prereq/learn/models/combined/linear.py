"""Logistic regression with one set of weights for all pairs, and a correction for each kind of pair.

What tells most about two labelled items differs from what tells most when the first, the second or both are new.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import TRAIT_ENDINGS, Columns

_PENALTY, _KIND_PENALTY = 400.0, 400.0
# An item's trait repeats in all of its pairs, so it rests on far fewer examples than it seems to.
_TRAIT_SCALE = 0.25
_CONSTANT = 10  # the intercept's column; the larger it is, the less the penalty holds it


@dataclass(frozen=True)
class Scaling:
    names: list[str]
    rooted: NDArray[np.bool_]  # counts and shares have long tails, which a square root tames
    mean: Floats
    spread: Floats

    def design(self, columns: Columns) -> Floats:
        """A row per feature and a column per pair."""
        design = np.full((len(self.names) + 1, len(columns["prior"])), _CONSTANT, np.float32)
        for row, name, rooted, mean, spread in zip(
            design, self.names, self.rooted, self.mean, self.spread, strict=False
        ):
            values = columns.get(name, 0)
            row[:] = ((np.sqrt(np.maximum(values, 0)) if rooted else values) - mean) / spread
            row.clip(-5, 5, out=row)
            row *= _TRAIT_SCALE if name.endswith(TRAIT_ENDINGS) else 1
        return design


@dataclass(frozen=True)
class Linear:
    scaling: Scaling
    weights: Floats  # a row per kind

    def log_odds(self, columns: Columns) -> Floats:
        kind = _kind(columns)
        return (self.weights @ self.scaling.design(columns))[kind, np.arange(len(kind))]


def fit_linear(columns: Columns, label: NDArray[np.bool_], offset: Floats) -> Linear:
    rooted = np.array([values.min() >= 0 for values in columns.values()])
    tamed = (np.sqrt(values) if root else values for values, root in zip(columns.values(), rooted, strict=True))
    mean, spread = np.array([(values.mean(), values.std() + 1e-4) for values in tamed], np.float32).T
    scaling = Scaling(list(columns), rooted, mean, spread)
    design, kind = scaling.design(columns), _kind(columns)
    start = np.log((label.sum() + 1) / ((~label).sum() + 1)) - offset.mean()
    shared = _solve(design, label, offset + start, _PENALTY)
    shared[-1] += start / _CONSTANT
    offset = offset + shared @ design
    each = [_solve(design[:, kind == k], label[kind == k], offset[kind == k], _KIND_PENALTY) for k in range(4)]
    return Linear(scaling, shared + np.array(each))


def _kind(columns: Columns) -> NDArray[np.int64]:
    return 2 * (columns["labelled: of prerequisite"] > 0) + (columns["labelled: of dependent"] > 0)


def _solve(design: Floats, label: NDArray[np.bool_], offset: Floats, penalty: float) -> Floats:
    """Newton's method, since scikit-learn takes no offset."""

    def loss(weights: Floats) -> float:
        log_odds = weights @ design + offset
        return np.sum(np.logaddexp(0, log_odds) - label * log_odds) + penalty * (weights @ weights) / 2

    weights = np.zeros(len(design), np.float32)
    for _ in range(20):
        chance = expit(weights @ design + offset).astype(np.float32)
        root = design * np.sqrt(chance * (1 - chance))
        slope = design @ (chance - label) + penalty * weights
        step = np.linalg.solve(root @ root.T + penalty * np.eye(len(weights)), slope).astype(np.float32)
        if step @ slope < 0.1:
            break
        # A full step can overshoot where positives are rare.
        weights = min((weights - share * step for share in (1, 0.5, 0.1)), key=loss)
    return weights
