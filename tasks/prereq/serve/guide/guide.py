"""What `prereq.open` returns. The commands and the HTTP API are thin layers over it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import astuple

from prereq.core.errors import UnavailableError, UserError
from prereq.core.home import Home
from prereq.corrections.needs import Need
from prereq.schema.migration import current
from prereq.serve.guide import paths, videos
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.lookup import choose_collection
from prereq.serve.guide.names import NotFoundError, quoted
from prereq.serve.guide.records import Explanation, Item, ItemDetails, Level, Neighbour, NextStep, Step
from prereq.serve.guide.release import Release
from prereq.serve.guide.why import explain


class Guide:
    """Answers from a home's live release, with the editor's corrections since. It follows each new release.

    An item is given by its id, name, title or alias. `collection` is needed where several have it, and `level`
    where a name could be either a concept or a resource. A mistake raises `prereq.core.errors.UserError`.
    """

    def __init__(self, home: str | os.PathLike[str]) -> None:
        self.home = Home(Path(home).expanduser().resolve())
        self._live = self._open()

    @property
    def release(self) -> Release:
        try:
            if self.home.live_release() != self._live[0]:
                self._live = self._open()
        except UserError as error:  # it opened before, so the caller is not at fault
            raise UnavailableError(str(error)) from error
        return self._live[1]

    def collections(self) -> list[str]:
        return list(self.release.collections)

    def search(
        self, text: str, *, collection: str | None = None, level: Level | None = None, limit: int | None = 20
    ) -> list[Item]:
        """The items that fit part of a name or a misspelt one, best first."""
        return self.read(collection)[1].names.search(text, _checked(level))[:limit]

    def item(self, name: str, *, collection: str | None = None, level: Level | None = None) -> ItemDetails:
        _, graph = self.read(collection, [name])
        item = graph.names.find(name, _checked(level))
        dependents = {id: graph.edges[id][item.id] for id in graph.leads_to[item.id]}
        edges = (_neighbours(graph, side) for side in (graph.edges[item.id], dependents))
        concepts = videos.teaches(graph, item.id), videos.assumes(graph, item.id)
        return ItemDetails(*astuple(item), list(graph.lessons.get(item.id, [])), *edges, *concepts)  # type: ignore[call-arg]

    def path(
        self,
        target: str,
        known: Iterable[str] = (),
        *,
        collection: str | None = None,
        level: Level | None = None,
        grade: float | None = None,
    ) -> list[Step]:
        """What to learn, in order, ending with the target. With `grade`, no step has a lesson from a later grade."""
        known = _listed(known)
        _, graph = self.read(collection, [target, *known])
        item = graph.names.find(target, _checked(level))
        return paths.learning_path(graph, item, find_known(graph, known, item.level), grade)

    def next(
        self,
        known: Iterable[str] = (),
        *,
        collection: str | None = None,
        level: Level | None = None,
        grade: float | None = None,
        limit: int = 10,
    ) -> list[NextStep]:
        """The items whose prerequisites are all known: first those that build on what is known, and lead to most."""
        known = _listed(known)
        _, graph = self.read(collection, known)
        items = find_known(graph, known, _checked(level) or "concept")
        if level is None:
            level = items[0].level if items else min((item.level for item in graph.items.values()), default="concept")
        return paths.next_steps(graph, items, level, grade, limit)

    def why(
        self, prerequisite: str, dependent: str, *, collection: str | None = None, level: Level | None = None
    ) -> Explanation:
        return explain(*self.read(collection, [prerequisite, dependent]), prerequisite, dependent, _checked(level))

    def read(self, collection: str | None, names: Sequence[str] = ()) -> tuple[Release, Graph]:
        """A collection's graph and the release that it is from, so that no answer mixes two releases."""
        release = self.release
        choices = release.collections
        if collection is None and names and len(choices) > 1:
            choices = _having(release, names)
        return release, release.graph(choose_collection(choices, collection))

    def _open(self) -> tuple[Path, Release]:
        folder = self.home.live_release()
        return folder, Release(current(folder), self.home)


def find_known(graph: Graph, known: Iterable[str], prefer: Level) -> list[Item]:
    return [graph.names.find(text, prefer=prefer) for text in known]


def _listed(known: Iterable[str]) -> list[str]:
    return [known] if isinstance(known, str) else list(known)


def _having(release: Release, names: Sequence[str]) -> list[str]:
    """The collections that have most of these names. Where that is one, it can say what a misspelt name may mean."""
    counts = {
        collection: sum(bool(release.graph(collection).names.matches(name)) for name in names)
        for collection in release.collections
    }
    if not (most := max(counts.values())):
        near = [
            f"“{item.title}” in {each}" for each in counts for item in release.graph(each).names.search(names[0])[:1]
        ]
        hint = f"Did you mean {', '.join(near)}?" if near else f"The live release has {quoted(counts)}."
        raise NotFoundError(f"No collection has a concept or resource called “{names[0]}”. {hint}")
    return [collection for collection, count in counts.items() if count == most]


def _checked(level: Level | None) -> Level | None:
    if level not in (None, "concept", "resource"):
        raise UserError(f"A level is “concept” or “resource”, not “{level}”.")
    return level


def _neighbours(graph: Graph, edges: dict[str, Need]) -> list[Neighbour]:
    found = (
        Neighbour(id, graph.items[id].item, graph.items[id].title, edge.score, edge.certainty)
        for id, edge in edges.items()
    )
    return sorted(found, key=lambda each: (-each.score, each.item))
