"""What `prereq.open` returns. The commands and the HTTP API are thin layers over it."""

import os
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path

from msgspec.structs import astuple, replace

from prereq.core.errors import UnavailableError, UserError
from prereq.core.home import Home
from prereq.corrections.needs import Need
from prereq.schema.migration import current
from prereq.serve.export import FORMATS, HANDOUT_FORMATS
from prereq.serve.guide import paths, readings, videos
from prereq.serve.guide.assumptions import assumptions
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.known import collections_having, find_known, find_part, find_target
from prereq.serve.guide.lookup import choose_collection
from prereq.serve.guide.records import (
    Assumptions,
    Explanation,
    Found,
    ItemDetails,
    Level,
    Neighbour,
    NextStep,
    Part,
    Plan,
    Step,
)
from prereq.serve.guide.release import Release
from prereq.serve.guide.why import explain


class Guide:
    """Answers from a home's live release, with the editor's corrections since. It follows each new release.

    An item is given by its id, name, title or alias. `collection` is needed where several have it, and `level`
    where a name could be either a concept or a resource. A mistake raises `prereq.core.errors.UserError`.

    `known` also takes a chapter, book or grade, and "up to" or "before" one. An entry that the collection has lost is
    reported as `ignored`. So is any other that fits nothing, if `strict` is false.
    """

    def __init__(self, home: str | os.PathLike[str]) -> None:
        self.home = Home(Path(home).expanduser().resolve())
        self._live = _Live(self.home)
        self._is_approved_only = False

    @property
    def release(self) -> Release:
        return self._live.release()

    def approved_only(self) -> "Guide":
        """A guide that shows no draft. Asking it for one raises `WithheldError`, which is a `UserError`."""
        limited = copy(self)
        limited._is_approved_only = True
        return limited

    def collections(self) -> list[str]:
        return list(self.release.collections)

    def search(
        self,
        text: str,
        *,
        collection: str | None = None,
        level: Level | None = None,
        limit: int | None = 20,
        excerpts: bool = True,
    ) -> list[Found]:
        """For a name, a phrase or a whole question: the items so named, and the passages that explain it."""
        from prereq.serve.search.find import search  # no other question needs Tantivy

        release, graph = self.read(collection)
        return search(release.ranker(graph.collection), graph, text, _checked(level), limit, excerpts)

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
        strict: bool = True,
    ) -> list[Step]:
        """What to learn, in order, ending with the target. With `grade`, no step has a lesson from a later grade."""
        known = _listed(known)
        return path_in(*self.read(collection, [target, *known]), target, known, level, grade, strict)

    def plan(
        self,
        target: str,
        known: Iterable[str] = (),
        *,
        collection: str | None = None,
        level: Level | None = None,
        grade: float | None = None,
        strict: bool = True,
    ) -> Plan:
        """The same path for a student: the key steps, and then all that there is to read."""
        known = _listed(known)
        release, graph = self.read(collection, [target, *known])
        steps = path_in(release, graph, target, known, level, grade, strict)
        return readings.plan(release.contents(graph.collection), graph, steps)

    def contents(self, *, collection: str | None = None) -> list[Part]:
        """The grades, books and chapters, in reading order."""
        release, graph = self.read(collection)
        return release.contents(graph.collection).live_parts(graph.items)

    def assumes(
        self,
        part: str,
        known: Iterable[str] = (),
        *,
        collection: str | None = None,
        limit: int = 10,
        strict: bool = True,
    ) -> Assumptions:
        """What to read before a chapter, book, grade, section or lecture, most needed first."""
        known = _listed(known)
        release, graph = self.read(collection, [part, *known])
        found = find_part(release, graph, part)
        return assumptions(release, graph, found, find_known(release, graph, known, "concept", strict), limit)

    def next(
        self,
        known: Iterable[str] = (),
        *,
        collection: str | None = None,
        level: Level | None = None,
        grade: float | None = None,
        limit: int = 10,
        strict: bool = True,
    ) -> list[NextStep]:
        """The items whose prerequisites are all known: first those that build on what is known, and lead to most."""
        known = _listed(known)
        release, graph = self.read(collection, known)
        items, ignored = find_known(release, graph, known, _checked(level) or "concept", strict)
        if level is None:
            named = next((found[0] for name in known if (found := graph.names.matches(name))), None)
            level = named.level if named else min((item.level for item in graph.items.values()), default="concept")
        steps = paths.next_steps(graph, items, level, grade, limit)
        return [replace(first, ignored=ignored) for first in steps[:1]] + steps[1:]

    def why(
        self, prerequisite: str, dependent: str, *, collection: str | None = None, level: Level | None = None
    ) -> Explanation:
        return explain(*self.read(collection, [prerequisite, dependent]), prerequisite, dependent, _checked(level))

    def export(
        self, out: str | os.PathLike[str], formats: Iterable[str] = (), *, collection: str | None = None
    ) -> list[Path]:
        """Writes a folder in `out` for one collection or for each, in all formats unless given. Gives the files."""
        from prereq.serve.export.folder import Export

        release, written = self.release, list[Path]()
        forms = _listed(formats) or (HANDOUT_FORMATS if self._is_approved_only else FORMATS)
        for name in [choose_collection(release.collections, collection)] if collection else release.collections:
            self.home.check_outside(folder := Path(out).expanduser() / name)
            export = Export(release, name, self._is_approved_only)
            for form in forms:
                export.check(form)
            try:
                written += [file for form in forms for file in export.write(form, folder)]
            except OSError as error:
                raise UserError(f"Cannot write in {out}: {error}") from error
        return written

    def read(self, collection: str | None, names: Sequence[str] = ()) -> tuple[Release, Graph]:
        """A collection's graph and the release that it is from, so that no answer mixes two releases."""
        release = self.release
        choices = release.collections
        if collection is None and names and len(choices) > 1:
            choices = collections_having(release, names)
        graph = release.graph(choose_collection(choices, collection))
        return release, graph.approved_only if self._is_approved_only else graph


class _Live:
    """The live release, which is opened again when another takes its place."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._opened = self._open()

    def release(self) -> Release:
        try:
            if self._home.live_release() != self._opened[0]:
                self._opened = self._open()
        except UserError as error:  # it opened before, so the caller is not at fault
            raise UnavailableError(str(error)) from error
        return self._opened[1]

    def _open(self) -> tuple[Path, Release]:
        folder = self._home.live_release()
        return folder, Release(current(folder), self._home)


def path_in(
    release: Release,
    graph: Graph,
    target: str,
    known: list[str],
    level: Level | None,
    grade: float | None,
    strict: bool = True,
) -> list[Step]:
    item = find_target(release, graph, target, _checked(level))
    items, ignored = find_known(release, graph, known, item.level, strict)
    return paths.learning_path(graph, item, items, grade, ignored)


def _listed(known: Iterable[str]) -> list[str]:
    return [known] if isinstance(known, str) else list(known)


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
