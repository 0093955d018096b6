"""Chooses the edges of one level, the strongest evidence first."""

from collections.abc import Sequence
from typing import NamedTuple

from prereq.learn.graph.order import Order

BOTH_WAYS = "It is given both ways, so it shows no order."
CYCLE = "It would close a cycle of stronger edges."
DENIED = "It would complete a path that a given label denies."


class Edge(NamedTuple):
    prerequisite: str
    dependent: str
    score: float
    origin: str


def choose(
    given: Sequence[Edge], predicted: Sequence[Edge], denied: Sequence[tuple[str, str]]
) -> tuple[list[Edge], list[tuple[Edge, str]]]:
    """The direct edges, and the dropped ones with their reasons. Both lists come in strongest first."""
    positive = {edge[:2] for edge in given}
    number = {name: place for place, name in enumerate({name for edge in [*given, *predicted] for name in edge[:2]})}
    # A prediction may not reverse a given edge, even one that is itself dropped.
    barred = [*denied, *((b, a) for a, b in positive)]
    order = Order(len(number), [(number[a], number[b]) for a, b in barred if a in number and b in number])

    kept, dropped = [], []
    for edge in [*given, *predicted]:
        start, end = number[edge.prerequisite], number[edge.dependent]
        if edge.origin == "given" and (edge.dependent, edge.prerequisite) in positive:
            dropped.append((edge, BOTH_WAYS))
        elif order.leads(start, end):
            continue
        elif order.leads(end, start):
            dropped.append((edge, CYCLE))
        elif edge.origin == "predicted" and order.would_join_denied(start, end):
            dropped.append((edge, DENIED))
        else:
            order.add(start, end)
            kept.append(edge)
    direct = [edge for edge in kept if not order.has_detour(number[edge.prerequisite], number[edge.dependent])]
    return direct, dropped
