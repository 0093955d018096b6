"""A collection's items, edges and lessons in memory. Everything is keyed by id."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from msgspec import Struct

from prereq.serve.guide.names import Names
from prereq.serve.guide.records import Certainty, Item, Lesson

Pair = tuple[str, str]


class Edge(Struct, frozen=True, gc=False):
    score: float
    origin: Literal["given", "predicted"]
    certainty: Certainty
    # A given pair makes a step sure even where a longer chain implies it.
    is_direct: bool = True


Adjacency = dict[str, dict[str, Edge]]


@dataclass
class Graph:
    """Not changed once it is in use: corrections are made to a copy."""

    collection: str
    version: str
    items: dict[str, Item]  # in learning order
    lessons: dict[str, list[Lesson]]  # best first, for the items that have any
    redirects: dict[str, str]  # an old name or id: the id that it leads to
    needs: Adjacency
    leads_to: Adjacency
    # Of the corrections that no release has yet: their files, and the pairs and items that they settle.
    pending: list[str] = field(default_factory=list)
    verdicts: dict[Pair, bool] = field(default_factory=dict)
    corrected: set[str] = field(default_factory=set)

    @cached_property
    def position(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self.items)}

    @cached_property
    def names(self) -> Names:
        return Names(self.collection, self.items, self.redirects)

    @cached_property
    def taught(self) -> dict[str, list[str]]:
        """The concepts that each resource is a lesson on."""
        taught: dict[str, list[str]] = {}
        for id, lessons in self.lessons.items():
            for lesson in lessons:
                if lesson.resource_id and lesson.resource_id != id:
                    taught.setdefault(lesson.resource_id, []).append(id)
        return taught

    def chain(self, first: str, last: str, follows: Callable[[Pair, Edge], bool]) -> list[Pair]:
        """The shortest chain of the edges that `follows` accepts, or nothing where there is none."""
        onward: dict[str, str] = {}
        waiting = deque([last])
        while waiting and first not in onward:
            after = waiting.popleft()
            for before, edge in self.needs[after].items():
                if before not in onward and follows((before, after), edge):
                    onward[before] = after
                    waiting.append(before)
        chain = []
        while first in onward:
            chain.append((first, onward[first]))
            first = onward[first]
        return chain


def reach(adjacency: Adjacency, start: Iterable[str]) -> set[str]:
    """The items that edges lead to from `start`, and those themselves."""
    reached = frontier = set(start)
    while frontier := set().union(*map(adjacency.__getitem__, frontier)) - reached:
        reached |= frontier
    return reached


def direct(edges: dict[str, Edge]) -> dict[str, Edge]:
    return {id: edge for id, edge in edges.items() if edge.is_direct}
