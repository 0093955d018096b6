"""Chooses one level's edges by whole paths, within what the labels allow."""

from collections.abc import Sequence

import numpy as np

from prereq.core.pairs import Pairs
from prereq.core.reach import values_at
from prereq.learn.graph.edges import Edge, choose
from prereq.learn.graph.selection import Chances, select

_ROUNDS = 3


def choose_paths(
    names: Sequence[str], chances: Chances, given: Sequence[Edge], denied: Sequence[tuple[str, str]]
) -> tuple[list[Edge], list[tuple[Edge, str]]]:
    """The direct edges, and the dropped ones with their reasons."""
    number = {name: place for place, name in enumerate(names)}

    def numbered(edges: Sequence[Edge]) -> Pairs:
        return np.array([[number[edge.prerequisite], number[edge.dependent]] for edge in edges], np.int64).reshape(
            -1, 2
        )

    kept, dropped = choose(given, [], denied)
    fixed = numbered(kept)
    refused: list[tuple[Edge, str]] = []
    # A denial cuts the weakest edge of a chain. What else came by that edge may be worth having by another.
    for _ in range(_ROUNDS):
        pairs = select(chances, fixed, numbered([edge for edge, _ in refused]))
        scores = values_at(chances.chain, pairs[:, ::-1]).tolist()
        predicted = [Edge(names[a], names[b], score, "predicted") for (a, b), score in zip(pairs, scores, strict=True)]
        kept, left = choose(given, sorted(predicted, key=lambda edge: -edge.score), denied)
        refused += left[len(dropped) :]
        if len(left) == len(dropped):
            break
    return kept, dropped + refused
