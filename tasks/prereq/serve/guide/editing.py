"""Shows at once what corrections will do to a graph. The next run does it for good, and learns from them."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from prereq.core.corrections import Correction
from prereq.core.errors import UserError
from prereq.core.ids import new_id
from prereq.serve.guide.graph import Adjacency, Edge, Graph, Pair, direct, reach
from prereq.serve.guide.records import Item

_CONFIRMED = Edge(1.0, "given", "confirmed")


class ConflictError(UserError):
    """A correction that contradicts what is already settled."""


class Draft:
    """A copy of a graph, to make corrections to."""

    def __init__(self, graph: Graph) -> None:
        self.graph = replace(
            graph,
            items=dict(graph.items),
            lessons=dict(graph.lessons),
            redirects=dict(graph.redirects),
            needs=_copy(graph.needs),
            leads_to=_copy(graph.leads_to),
            verdicts=dict(graph.verdicts),
            corrected=set(graph.corrected),
        )
        self._linked: set[Pair] = set()  # new edges, and the survivor of each merge with itself

    def apply(self, correction: Correction) -> None:
        if correction.action == "add":
            return self._add(correction)
        item = self._item(correction.item_id, correction.item)
        match correction.action:
            case "keep":
                self._keep(item, correction.description)
            case "drop":
                self._drop(item)
            case "rename":
                self._keep(self._rename(item, correction.to), correction.description)
            case "merge":
                self._merge(item, self._item(correction.to_id, correction.to))
            case "pin" | "unpin":
                self._pin(item, self._item(correction.to_id, correction.to), correction.action == "pin")
            case "confirm":
                self._confirm(item.id, self._item(correction.to_id, correction.to).id)
            case "deny":
                self._deny(item.id, self._item(correction.to_id, correction.to).id)

    def replay(self, corrections: Iterable[Correction]) -> None:
        """One that no longer fits the release is passed over here. The next run reports it."""
        for correction in corrections:
            with suppress(ConflictError):
                self.apply(correction)

    def keep_apart(self, published: Iterable[Pair]) -> None:
        """Cut the chains that new links have made between denied pairs: those `published`, and this draft's own."""
        graph = self.graph
        earlier = reach(graph.needs, (before for before, _ in self._linked if before in graph.items))
        later = reach(graph.leads_to, (after for _, after in self._linked if after in graph.items))
        for pair in [*published, *(pair for pair, is_needed in graph.verdicts.items() if not is_needed)]:
            before, after = (graph.redirects.get(id, id) for id in pair)
            if before in earlier and after in later:
                with suppress(ConflictError):  # confirmed since
                    self._cut(before, after)

    def finish(self, version: str, pending: list[str]) -> Graph:
        graph = self.graph
        depth = _depths(graph)
        implied = [
            (before, after)
            for after in graph.needs
            for before in graph.needs[after].keys() - direct(graph.needs[after])
        ]
        for before, after in implied:
            if not self._has_detour(before, after, depth):  # the chain that implied it was cut
                self._link(before, after, _CONFIRMED)
        ordered = sorted(graph.items.values(), key=lambda item: (depth[item.id], item.item, item.level))
        return replace(graph, version=version, pending=pending, items={item.id: item for item in ordered})

    def _item(self, id: str, name: str) -> Item:
        while id not in self.graph.items:
            if id not in self.graph.redirects:
                raise ConflictError(f"“{name}” is no longer in the graph.")
            id = self.graph.redirects[id]
        return self.graph.items[id]

    def _add(self, correction: Correction) -> None:
        id, name = new_id(self.graph.collection, "concept", correction.item), correction.item
        if id in self.graph.items:
            raise ConflictError(f"“{name}” is already there, as “{self.graph.items[id].item}”.")
        self.graph.items[id] = Item(id, "concept", name, name, correction.description or None, [])
        self.graph.needs[id], self.graph.leads_to[id] = {}, {}
        self.graph.corrected.add(id)

    def _keep(self, item: Item, description: str) -> None:
        self.graph.items[item.id] = structs.replace(item, summary=description or item.summary)
        self.graph.corrected.add(item.id)

    def _drop(self, item: Item) -> None:
        graph = self.graph
        for before in graph.needs.pop(item.id):
            del graph.leads_to[before][item.id]
        for after in graph.leads_to.pop(item.id):
            del graph.needs[after][item.id]
        del graph.items[item.id]
        graph.lessons.pop(item.id, None)
        if item.level == "resource":
            for id, lessons in graph.lessons.items():
                graph.lessons[id] = [lesson for lesson in lessons if lesson.resource_id != item.id]

    def _rename(self, item: Item, name: str) -> Item:
        for other in self.graph.items.values():
            if other.item == name and other.level == "concept" and other is not item:
                self._merge(item, other)
                return self.graph.items[other.id]
        aliases = [alias for alias in [*item.aliases, item.item] if alias != name]
        return structs.replace(item, item=name, title=name, aliases=aliases)

    def _merge(self, item: Item, kept: Item) -> None:
        graph = self.graph
        if item is kept:
            raise ConflictError(f"“{item.item}” is already merged.")
        moved = [((before, kept.id), edge) for before, edge in graph.needs[item.id].items()]
        moved += [((kept.id, after), edge) for after, edge in graph.leads_to[item.id].items()]
        lessons = [*graph.lessons.get(kept.id, []), *graph.lessons.get(item.id, [])]
        self._drop(item)
        for (before, after), edge in sorted(moved, key=lambda entry: -entry[1].score):
            if edge.origin == "given":
                with suppress(ConflictError):
                    self._join(before, after)
            elif before not in graph.needs[after] and after not in reach(graph.needs, [before]):
                self._link(before, after, edge)
        first_in = {lesson.resource_id: lesson for lesson in reversed(lessons)}
        graph.lessons[kept.id] = [lesson for lesson in lessons if first_in[lesson.resource_id] is lesson]
        graph.items[kept.id] = structs.replace(kept, aliases=[*kept.aliases, item.item, *item.aliases])
        graph.redirects.update({old: kept.id for old, id in graph.redirects.items() if id == item.id})
        graph.redirects[item.id] = kept.id
        self._linked.add((kept.id, kept.id))

    def _pin(self, concept: Item, resource: Item, is_lesson: bool) -> None:
        lessons = self.graph.lessons.get(concept.id, [])
        same = [lesson for lesson in lessons if lesson.resource_id == resource.id] or self.graph.lessons[resource.id]
        others = [lesson for lesson in lessons if lesson.resource_id != resource.id]
        self.graph.lessons[concept.id] = [*same, *others] if is_lesson else others

    def _confirm(self, before: str, after: str) -> None:
        self._join(before, after)
        self.graph.verdicts[before, after] = True

    def _join(self, before: str, after: str) -> None:
        """Link a given pair, which outranks predictions the other way round."""
        graph = self.graph
        if before == after:
            raise ConflictError(f"“{graph.items[before].title}” cannot come before itself.")
        self._cut(after, before)
        edge = graph.needs[after].get(before)
        is_direct = edge.is_direct if edge else before not in reach(graph.needs, [after])
        self._link(before, after, structs.replace(_CONFIRMED, is_direct=is_direct))

    def _deny(self, before: str, after: str) -> None:
        self._cut(before, after, overruled=(before, after))
        self.graph.verdicts[before, after] = False

    def _cut(self, first: str, last: str, overruled: Pair | None = None) -> None:
        """Break every chain between two items at its weakest prediction, as a run does."""
        graph = self.graph
        if settled := graph.chain(first, last, lambda pair, edge: edge.origin == "given" and pair != overruled):
            titles = " → ".join(graph.items[id].title for id in [first, *(after for _, after in settled)])
            raise ConflictError(f"That contradicts what is confirmed: {titles}. Deny one of those links first.")
        if overruled and first in graph.needs[last]:
            self._unlink(first, last)
        while chain := graph.chain(first, last, lambda pair, edge: True):
            edges = {(before, after): graph.needs[after][before] for before, after in chain}
            self._unlink(*min(chain, key=lambda pair: (edges[pair].origin == "given", edges[pair].score)))

    def _has_detour(self, first: str, last: str, depth: dict[str, int]) -> bool:
        return bool(
            self.graph.chain(first, last, lambda pair, _: pair != (first, last) and depth[pair[0]] >= depth[first])
        )

    def _link(self, before: str, after: str, edge: Edge) -> None:
        self.graph.needs[after][before] = self.graph.leads_to[before][after] = edge
        self._linked.add((before, after))

    def _unlink(self, before: str, after: str) -> None:
        del self.graph.needs[after][before], self.graph.leads_to[before][after]


def _copy(adjacency: Adjacency) -> Adjacency:
    return {id: dict(edges) for id, edges in adjacency.items()}


def _depths(graph: Graph) -> dict[str, int]:
    """The length of the longest chain that ends at each item."""
    waiting = {id: len(edges) for id, edges in graph.needs.items()}
    depth = dict.fromkeys(graph.items, 0)
    ready = deque(id for id, count in waiting.items() if not count)
    while ready:
        before = ready.popleft()
        for after in graph.leads_to[before]:
            depth[after] = max(depth[after], depth[before] + 1)
            waiting[after] -= 1
            if not waiting[after]:
                ready.append(after)
    return depth
