"""Boosted trees that start from the linear model, and are averaged with it."""

from dataclasses import dataclass

import lightgbm
import numpy as np

from prereq.core.pairs import Floats
from prereq.learn.models.combined.episodes import Examples
from prereq.learn.models.combined.linear import Linear, fit_linear
from prereq.learn.models.combined.matrices import Columns

_HEAD_START = 0.5  # the share of the linear model's log-odds that the trees start from
_ROUNDS = 150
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
    linear: Linear
    trees: lightgbm.Booster
    centre: float

    def log_odds(self, columns: Columns) -> Floats:
        linear = self.linear.log_odds(columns)
        trees = self.trees.predict(_table(columns, self.linear), raw_score=True, num_threads=1)
        return (linear + 2 * (_HEAD_START * linear + self.centre + np.asarray(trees))) / 3

    def gains(self) -> dict[str, float]:
        return dict(zip(self.linear.scaling.names, self.trees.feature_importance("gain").tolist(), strict=True))


def learn(examples: Examples, seed: int) -> Learner:
    linear = fit_linear(examples.columns, examples.label, examples.offset)
    start = linear.log_odds(examples.columns)
    centre = float((1 - _HEAD_START) * start.mean())
    start = _HEAD_START * start + centre + examples.offset
    data = lightgbm.Dataset(_table(examples.columns, linear), examples.label, init_score=start)
    return Learner(linear, lightgbm.train(_TREES | {"seed": seed}, data, _ROUNDS), centre)


def _table(columns: Columns, linear: Linear) -> Floats:
    blank = np.zeros_like(columns["prior"])
    return np.stack([columns.get(name, blank) for name in linear.scaling.names], dtype=np.float32).T
