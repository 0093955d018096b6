"""Reads the names of what a learner knows, and of a chapter, book or lecture."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prereq.core.errors import UserError
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.names import NotFoundError, is_id, quoted
from prereq.serve.guide.records import Item, Level, Part
from prereq.serve.guide.release import Release
from prereq.text.names import match_key

_UP_TO = re.compile(r"\s*(?:everything\s+)?(up\s+to|before)\s+(\S.*)", re.IGNORECASE | re.DOTALL)


class Known(NamedTuple):
    items: list[Item]
    ignored: tuple[str, ...]


def find_known(release: Release, graph: Graph, names: Iterable[str], prefer: Level, is_strict: bool = True) -> Known:
    """What the collection has lost is ignored. Any other name that fits nothing, or several, is so unless strict."""
    ids, ignored = [], []
    for name in dict.fromkeys(names):
        try:
            found = _known_ids(release, graph, name, prefer)
        except UserError:
            if is_strict:
                raise
            found = None
        if found is not None:
            ids += found
        elif not is_strict or is_id(name) or match_key(name) in release.former_names(graph.collection):
            ignored.append(name)
        else:
            raise graph.names.not_found(name)
    return Known([graph.items[id] for id in ids if id in graph.items], tuple(ignored))


def find_target(release: Release, graph: Graph, name: str, level: Level | None) -> Item:
    if len(found := graph.names.matches(name, level)) == 1:
        return found[0]
    if not found and level != "concept" and (part := match_part(release, graph, name)):
        if part.kind == "lesson":
            return graph.items[part.resources[0]]
        raise UserError(f"“{part.title}” is a {part.kind}, which has no one path. Ask `assumes` what it needs.")
    return graph.names.find(name, level)


def find_part(release: Release, graph: Graph, name: str) -> Part:
    if part := match_part(release, graph, name):
        return part
    if concepts := graph.names.matches(name, "concept"):
        raise NotFoundError(f"“{concepts[0].title}” is a concept, not a chapter, book or lecture. Ask for its path.")
    chapters = [part.name for part in release.contents(graph.collection).parts if part.kind != "grade"]
    hint = f" It has {quoted(chapters[:4])} and others, which `prereq contents` lists." if chapters else ""
    raise NotFoundError(f"{graph.collection} has no chapter, book or lecture called “{name}”.{hint}")


def match_part(release: Release, graph: Graph, name: str) -> Part | None:
    """A grade, book or chapter, or failing those one resource."""
    contents = release.contents(graph.collection)
    found = contents.matches(name)
    if not found:
        lectures = [graph.items[id] for id in contents.lectures(name) if id in graph.items]
        found = [as_part(graph, item) for item in graph.names.matches(name, "resource") or lectures]
    if len(found) > 1:
        raise UserError(f"“{name}” could mean {quoted(part.name for part in found[:10])}. Give one of those.")
    return found[0] if found else None


def as_part(graph: Graph, resource: Item) -> Part:
    return Part(resource.item, "lesson", resource.title, None, graph.lessons[resource.id][0].stage, [resource.id])


def collections_having(release: Release, names: Sequence[str]) -> list[str]:
    """The collections that have most of these names. Where that is one, it can say what a misspelt name may mean."""

    def has_part(collection: str, name: str) -> bool:
        contents, name = release.contents(collection), bound[2] if (bound := _UP_TO.fullmatch(name)) else name
        return bool(contents.matches(name) or contents.lectures(name))

    graphs = {collection: release.graph(collection) for collection in release.collections}
    items = {each: {name for name in names if graph.names.matches(name)} for each, graph in graphs.items()}
    others = set(names).difference(*items.values())
    counts = {each: len(items[each]) + sum(has_part(each, name) for name in others) for each in graphs}
    if not (most := max(counts.values())):
        near = [f"“{item.title}” in {each}" for each in graphs for item in graphs[each].names.search(names[0])[:1]]
        hint = f"Did you mean {', '.join(near)}?" if near else f"The live release has {quoted(counts)}."
        raise NotFoundError(f"No collection has a concept or resource called “{names[0]}”. {hint}")
    return [collection for collection, count in counts.items() if count == most]


def _known_ids(release: Release, graph: Graph, name: str, prefer: Level) -> list[str] | None:
    if found := graph.names.matches(name, prefer=prefer):
        return [(found[0] if len(found) == 1 else graph.names.find(name, prefer=prefer)).id]
    part, bound = match_part(release, graph, name), None
    if part is None and (bound := _UP_TO.fullmatch(name)):
        part = find_part(release, graph, bound[2])
    if part is None:
        return None
    if not bound and part.kind != "grade":  # who has done a grade has done those before it
        return part.resources
    earlier = release.contents(graph.collection).before(part.resources[0])
    return earlier if bound and bound[1].lower() == "before" else earlier + part.resources
