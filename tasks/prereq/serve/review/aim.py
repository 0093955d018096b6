"""Chooses the pairs whose answers would most change the paths to some targets."""

from collections import defaultdict

from prereq.corrections.chains import Pair, reach
from prereq.serve.guide.graph import Graph
from prereq.serve.review.pool import Open

_OFFERED = 10  # prerequisites that one question offers at most
_FADE = 0.3  # what a step's prerequisites matter, for each edge between it and a target
_DEPTH = 3
_IMPLIED = 0.5  # what a pair is worth that a chain of predictions already puts on the path
_USED = 0.4  # what it adds that the dependent's lessons keep naming the prerequisite


def nearby(graph: Graph, targets: list[str]) -> dict[str, float]:
    """The targets and the steps just before them, each with how much it matters."""
    weights: dict[str, float] = {}
    for distance in range(_DEPTH + 1):
        targets = [id for id in dict.fromkeys(targets) if id not in weights]
        weights |= dict.fromkeys(targets, _FADE**distance)
        targets = [before for id in targets for before in graph.needs[id]]
    return weights


def aim_at(graph: Graph, weights: dict[str, float], pool: dict[Pair, Open], count: int) -> list[Pair]:
    """A group at a time, each about one item: the targets first, and then the steps nearest them."""
    targets = {id for id, weight in weights.items() if weight == 1}
    size = max(1, min(_OFFERED, count // len(targets)))  # so that every target is asked about
    offered: dict[str, dict[str, Open]] = defaultdict(dict)
    for (before, after), known in pool.items():
        if after in weights:
            offered[after][before] = known
    groups = []
    for after, candidates in offered.items():
        path = reach(graph.needs, [after])
        utility = {id: _utility(known, id in path, id in graph.needs[after]) for id, known in candidates.items()}
        ranked = sorted(utility, key=lambda before: (-utility[before], graph.items[before].item))
        for start in range(0, len(ranked), size):
            group = ranked[start : start + size]
            # Once the likeliest have been offered, the rest count for less than a nearby step's.
            value = weights[after] * sum(map(utility.__getitem__, group)) * _FADE ** (start // size)
            groups.append(((start == 0 and after in targets, value), after, group))
    groups.sort(key=lambda entry: entry[0], reverse=True)
    return [(before, after) for _, after, group in groups for before in group][:count]


def _utility(pair: Open, is_on_path: bool, is_edge: bool) -> float:
    """An answer helps by removing a wrong step, adding a missing one, or making a likely one sure."""
    likely = pair.chance * (_IMPLIED if is_on_path else 1) + _USED * pair.mentions / (pair.mentions + 2)
    return max(likely, 1 - pair.chance if is_edge else 0)
