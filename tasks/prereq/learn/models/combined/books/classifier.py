"""Boosted trees and a small neural network, whose log-odds are averaged. They err in different places."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from scipy.special import expit

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import Columns

_ROUNDS = 200
_TREES = {
    "objective": "cross_entropy",
    "learning_rate": 0.1,
    "num_leaves": 31,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.25,
    "extra_trees": True,
    "max_bin": 31,
    "lambda_l2": 20,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
    "num_threads": 1,
}
_UNITS, _EPOCHS, _BATCH, _DROPOUT, _DECAY = 64, 6, 512, 0.15, 0.5


@dataclass(frozen=True)
class Rows:
    columns: Columns
    label: Floats  # from 0 to 1
    weight: Floats


@dataclass(frozen=True)
class Classifier:
    names: list[str]
    trees: lightgbm.Booster
    hidden: Floats  # a row per feature, and a last one for the bias
    output: Floats  # a weight per hidden unit, and a last one for the bias

    def predict(self, columns: Columns) -> Floats:
        inputs = _inputs(columns, self.names)
        network = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0) @ self.output[:-1] + self.output[-1]
        return expit((network + np.asarray(self.trees.predict(inputs, raw_score=True, num_threads=1))) / 2)

    def to_json(self) -> dict[str, Any]:
        weights = {name: getattr(self, name).astype(float).round(4).tolist() for name in ("hidden", "output")}
        return {"names": self.names, "trees": self.trees.model_to_string(), **weights}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Classifier":
        hidden, output = (np.array(saved[name], np.float32) for name in ("hidden", "output"))
        return cls(saved["names"], lightgbm.Booster(model_str=saved["trees"]), hidden, output)


def fit_classifier(parts: Sequence[Rows]) -> Classifier:
    names = sorted({name for part in parts for name in part.columns})
    inputs = np.vstack([_inputs(part.columns, names) for part in parts])
    label, weight = (
        np.concatenate([getattr(part, each) for part in parts], dtype=np.float32) for each in ("label", "weight")
    )
    trees = lightgbm.train(_TREES, lightgbm.Dataset(inputs, label, weight=weight), _ROUNDS)
    return Classifier(names, trees, *_fit_network(inputs, label, weight / weight.mean()))


def _inputs(columns: Columns, names: list[str]) -> Floats:
    """A row per pair. Evidence that is missing is 0, and long tails are tamed."""
    blank = np.zeros(len(next(iter(columns.values()))), np.float32)
    values = np.stack([columns.get(name, blank) for name in names], axis=1, dtype=np.float32)
    return np.copysign(np.log1p(np.sqrt(abs(values))), values)


def _fit_network(inputs: Floats, label: Floats, weight: Floats) -> tuple[Floats, Floats]:
    import torch  # slow to import, and only fitting needs it

    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    scaled, truth, weights = map(torch.from_numpy, ((inputs - mean) / spread, label, weight))
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(len(mean), _UNITS), torch.nn.Linear(_UNITS, 1)
    output.bias.data.fill_(float(np.log(np.average(label, weights=weight))))
    network = torch.nn.Sequential(torch.nn.Dropout(_DROPOUT), hidden, torch.nn.ReLU(), output)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY)
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(label)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.004, len(batches))
    for batch in batches:
        optimizer.zero_grad()
        log_odds = network(scaled[batch])[:, 0]
        torch.nn.functional.binary_cross_entropy_with_logits(log_odds, truth[batch], weights[batch]).backward()
        optimizer.step()
        schedule.step()
    first, bias, second, last = (each.detach().numpy() for each in network.parameters())
    first = first.T / spread[:, None]
    return np.vstack([first, bias - mean @ first]), np.append(second, last)
