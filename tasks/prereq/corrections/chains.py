"""Chains of prerequisites. A graph is each item's id with the ids that it needs."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping

Lists = Mapping[str, Collection[str]]
Pair = tuple[str, str]  # a prerequisite and its dependent


def reach(lists: Lists, start: Iterable[str]) -> set[str]:
    """The items that `start` leads to, and those themselves."""
    reached = frontier = set(start)
    while frontier := set().union(*map(lists.__getitem__, frontier)) - reached:
        reached |= frontier
    return reached


def shortest_chain(lists: Lists, first: str, last: str) -> list[Pair]:
    """The links by which `last` needs `first`, or nothing where it does not."""
    onward: dict[str, str] = {}
    waiting = deque([last])
    while waiting and first not in onward:
        after = waiting.popleft()
        for before in lists.get(after, ()):
            if before not in onward and before != last:
                onward[before] = after
                waiting.append(before)
    chain = []
    while first in onward:
        chain.append((first, onward[first]))
        first = onward[first]
    return chain


def inverted(lists: Lists) -> dict[str, list[str]]:
    """For each item, those that need it."""
    dependents = defaultdict(list)
    for after, needs in lists.items():
        for before in needs:
            dependents[before].append(after)
    return dependents


def learning_order(lists: Lists) -> list[str]:
    """Each item after all that it needs. Those on a cycle, or after one, are left out."""
    dependents, waiting = inverted(lists), {id: len(needs) for id, needs in lists.items()}
    order = [id for id, count in waiting.items() if not count]
    for before in order:
        for after in dependents.get(before, ()):
            waiting[after] -= 1
            if not waiting[after]:
                order.append(after)
    return order


class Closure:
    """All that each item needs, directly or not. A set of items is the bits of an int."""

    def __init__(self, lists: Lists, order: Iterable[str]) -> None:
        self._place = {id: place for place, id in enumerate(order)}
        self._indirect: dict[str, int] = {}
        self._all: dict[str, int] = {}
        for id in self._place:
            direct = indirect = 0
            for before in lists.get(id, ()):
                direct |= 1 << self._place[before]
                indirect |= self._all[before]
            self._indirect[id], self._all[id] = indirect, direct | indirect

    def leads(self, before: str, after: str) -> bool:
        return bool(self._all[after] >> self._place[before] & 1)

    def has_detour(self, before: str, after: str) -> bool:
        """Whether a chain of two links or more joins them."""
        return bool(self._indirect[after] >> self._place[before] & 1)
