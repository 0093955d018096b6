"""Score rows with a LightGBM text model. Importing LightGBM takes 2 s, and parsing a usual book under 1 s."""

import math
from collections.abc import Sequence
from pathlib import Path

from prereq.core.errors import UserError

# A leaf's value, or (feature, threshold, the node for values up to the threshold, the node for the rest).
Node = float | tuple[int, float, "Node", "Node"]


class Trees:
    """A binary classifier on numeric features with no missing values, which is what `training.py` writes."""

    def __init__(self, text: str, features: Sequence[str]) -> None:
        header, *trees = map(_fields, text[: text.index("end of trees")].split("\nTree="))
        if header["feature_names"] != list(features) or header["objective"] != ["binary", "sigmoid:1"] or not trees:
            raise ValueError("it was trained on other features")
        self._roots = [_node(tree, 0 if tree["split_feature"] else -1) for tree in trees]

    @classmethod
    def load(cls, path: Path, features: Sequence[str]) -> "Trees":
        try:
            return cls(path.read_text(encoding="utf-8"), features)
        except (OSError, ValueError, LookupError, RecursionError) as error:
            raise UserError(
                f"{path} is not a usable model ({error}). Make one with `prereq train-headings`."
            ) from error

    def probability(self, row: Sequence[float]) -> float:
        total = 0.0
        for node in self._roots:
            while type(node) is tuple:
                feature, threshold, low, high = node
                node = low if row[feature] <= threshold else high
            total += node  # type: ignore[operator]
        return 0.5 + 0.5 * math.tanh(total / 2)


def _fields(block: str) -> dict[str, list[str]]:
    return {name: value.split() for name, _, value in (line.partition("=") for line in block.splitlines())}


def _node(tree: dict[str, list[str]], index: int) -> Node:
    if index < 0:
        return float(tree["leaf_value"][~index])
    low, high = (_node(tree, int(tree[side][index])) for side in ("left_child", "right_child"))
    return int(tree["split_feature"][index]), float(tree["threshold"][index]), low, high
