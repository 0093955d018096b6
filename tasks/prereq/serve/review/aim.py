"""Chooses the pairs whose answers would most change the paths to some targets."""

from collections import defaultdict

from prereq.serve.guide.graph import Graph, Pair, reach
from prereq.serve.review.choice import DISPUTED, GROUP
from prereq.serve.review.pool import Open

_FADE = 0.3  # what a step's prerequisites matter, for each edge between it and a target
_DEPTH = 3
_IMPLIED = 0.2  # what a pair is worth that a longer chain already puts on the path


def aim_at(graph: Graph, targets: list[str], pool: dict[Pair, Open], count: int) -> list[Pair]:
    """A group at a time, each about one item: the targets first, and then the steps nearest them."""
    weights = _weights(graph, targets)
    size = max(1, min(GROUP, count // len(set(targets))))  # so that every target is asked about
    offered = defaultdict(list)
    for before, after in pool:
        if after in weights:
            offered[after].append(before)
    groups = []
    for after, befores in offered.items():
        path = reach(graph.needs, [after])
        worth = {}
        for before in befores:
            chance, is_disputed = pool[before, after]
            # An answer helps by adding a missing step, or by removing a wrong one.
            change = chance if before not in path else (1 - chance) * (1 if before in graph.needs[after] else _IMPLIED)
            worth[before] = change * (DISPUTED if is_disputed else 1)
        ranked = sorted(worth, key=lambda before: (-worth[before], graph.items[before].item))
        for start in range(0, len(ranked), size):
            group = ranked[start : start + size]
            is_first_look = start == 0 and weights[after] == 1
            groups.append(((is_first_look, weights[after] * sum(map(worth.__getitem__, group))), after, group))
    groups.sort(key=lambda entry: entry[0], reverse=True)
    return [(before, after) for _, after, group in groups for before in group][:count]


def _weights(graph: Graph, targets: list[str]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for distance in range(_DEPTH + 1):
        targets = [id for id in dict.fromkeys(targets) if id not in weights]
        weights |= dict.fromkeys(targets, _FADE**distance)
        targets = [before for id in targets for before in graph.needs[id]]
    return weights
