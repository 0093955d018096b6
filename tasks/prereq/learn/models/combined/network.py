"""The small neural networks that need no labels. `prereq train-models` fits them, and writes `networks.json`."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import TRAIT_ENDINGS, Columns

WEIGHTS = Path(__file__).with_name("networks.json")


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified linear units."""

    names: list[str]
    hidden: Floats  # a row per feature, and a last one for the bias
    output: Floats  # a weight per hidden unit, and a last one for the bias

    def log_odds(self, columns: Columns) -> Floats:
        units = np.maximum(self.hidden[:-1].T @ inputs(columns, self.names) + self.hidden[-1][:, None], 0)
        return self.output[:-1] @ units + self.output[-1]


def inputs(columns: Columns, names: list[str]) -> Floats:
    """A row per feature, of zeros for a kind of evidence that is missing. A root tames the shares' long tails."""
    rows = np.zeros((len(names), len(columns["title cosine"])), np.float32)
    for row, name in zip(rows, names, strict=True):
        if name in columns:
            is_share = not name.endswith((*TRAIT_ENDINGS, "cosine"))
            row[:] = np.sqrt(columns[name].clip(min=0)) if is_share else columns[name]
    return rows


def to_bytes(networks: dict[str, Network]) -> bytes:
    def plain(weights: Floats) -> list:
        return weights.astype(float).round(4).tolist()

    listed = {
        name: {"names": each.names, "hidden": plain(each.hidden), "output": plain(each.output)}
        for name, each in networks.items()
    }
    return json.dumps(listed).encode() + b"\n"


@cache
def shipped() -> dict[str, Network]:
    return {
        name: Network(each["names"], np.array(each["hidden"], np.float32), np.array(each["output"], np.float32))
        for name, each in json.loads(WEIGHTS.read_text()).items()
    }
