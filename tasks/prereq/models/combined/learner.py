"""Corrects the prior from examples: the mean of a logistic regression and of boosted trees."""

from dataclasses import dataclass

import lightgbm
import numpy as np
from scipy.special import expit

from prereq.models.combined.episodes import Examples
from prereq.models.combined.matrices import Columns
from prereq.models.evidence import Floats

_PENALTY = 100.0
_ROUNDS = 200
_TREES = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 16,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.25,
    "extra_trees": True,
    "max_bin": 31,
    "lambda_l2": 10,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
    # OpenMP threads spin while they wait, which is ruinous when collections train side by side.
    "num_threads": 1,
}


@dataclass(frozen=True)
class Learner:
    names: list[str]
    rooted: np.ndarray
    mean: Floats
    spread: Floats
    weights: Floats
    trees: lightgbm.Booster
    start: float

    def log_odds(self, columns: Columns) -> Floats:
        blank = np.zeros_like(columns["prior"])
        table = np.stack([columns.get(name, blank) for name in self.names], axis=1, dtype=np.float32)
        linear = _design(table, self.rooted, self.mean, self.spread) @ self.weights
        trees = self.start + np.asarray(self.trees.predict(table, raw_score=True, num_threads=1))
        return (linear + 2 * trees) / 3

    def gains(self) -> dict[str, float]:
        return dict(zip(self.names, self.trees.feature_importance("gain").tolist(), strict=True))


def learn(examples: Examples, seed: int) -> Learner:
    table = np.stack(list(examples.columns.values()), axis=1, dtype=np.float32)
    rooted = table.min(axis=0) >= 0
    tamed = np.where(rooted, np.sqrt(np.abs(table)), table)
    mean, spread = tamed.mean(axis=0), tamed.std(axis=0) + 1e-4
    start = float(np.log((examples.label.sum() + 1) / ((~examples.label).sum() + 1)) - examples.offset.mean())
    design = _design(table, rooted, mean, spread)
    weights = np.zeros(design.shape[1], np.float32)
    weights[-1] = start / 10
    for _ in range(7):
        chance = expit(design @ weights + examples.offset).astype(np.float32)
        root = design * np.sqrt(chance * (1 - chance))[:, None]
        slope = design.T @ (chance - examples.label) + _PENALTY * weights
        weights -= np.linalg.solve(root.T @ root + _PENALTY * np.eye(len(weights)), slope)
    data = lightgbm.Dataset(table, examples.label, init_score=examples.offset + start)
    trees = lightgbm.train(_TREES | {"seed": seed}, data, _ROUNDS)
    return Learner(list(examples.columns), rooted, mean, spread, weights, trees, start)


def _design(table: Floats, rooted: np.ndarray, mean: Floats, spread: Floats) -> Floats:
    standard = ((np.where(rooted, np.sqrt(np.abs(table)), table) - mean) / spread).clip(-5, 5)
    return np.column_stack([standard, np.full(len(table), 10, np.float32)])
