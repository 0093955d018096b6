"""What a chapter, book or lecture takes for granted, and where that is taught."""

import math
from collections import defaultdict
from typing import NamedTuple

from prereq.serve.guide import paths, readings, videos
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.known import Known
from prereq.serve.guide.minutes import Tally
from prereq.serve.guide.records import Assumptions, ItemLesson, Part, Status
from prereq.serve.guide.release import Release

_FEWEST_MENTIONS = 3  # of a concept that nothing in the part is known to need
_MOST_CONCEPTS = 60


class Basis(NamedTuple):
    """What a part rests on, whoever reads it. The first three are ids of concepts."""

    teaches: list[str]
    assumed: list[str]
    untaught: list[str]
    status: Status
    earlier: list[tuple[ItemLesson, str]]  # each concept with its earlier lesson and the reason, weightiest first


def assumptions(release: Release, graph: Graph, part: Part, known: Known, limit: int) -> Assumptions:
    found = basis(release, graph, part)
    graph.check_open(part.title, found.status == "approved")
    learned = paths.known_items(graph, known.items, "concept")
    reasons = {each.id: reason for each, reason in found.earlier if each.id not in learned}
    groups = list(readings.by_resource(each for each, _ in found.earlier if each.id in reasons).values())[:limit]
    tally, contents = Tally(), release.contents(graph.collection)
    return Assumptions(
        part=part,
        status=found.status,
        readings=[readings.reading(contents, group, reasons[group[0].id]) for group in groups],
        total_minutes=max((tally.add(each) for group in groups for each in group), default=0),
        teaches=[videos.of_concept(graph, id, graph.lessons[id][0]) for id in found.teaches],
        assumed=[graph.items[id].title for id in found.assumed],
        untaught=[graph.items[id].title for id in found.untaught if id not in learned],
        ignored=known.ignored,
    )


def basis(release: Release, graph: Graph, part: Part) -> Basis:
    """A concept counts by how many of the part's concepts need it, and how much more often than others it is named."""
    inside = dict.fromkeys(part.resources)
    covered = dict.fromkeys(id for resource in inside for id in graph.taught.get(resource, ()))
    own = {id: None for id in covered if graph.lessons[id][0].resource_id in inside}
    deciding = [id for id in own or covered if not graph.items[id].is_assumed]
    is_approved = bool(deciding) and all(id not in graph.unapproved for id in deciding)
    status: Status = "approved" if is_approved else paths.draft_status(graph.items[id].status for id in deciding)

    needed_by = defaultdict(list)
    for id in deciding if is_approved else covered:
        for before in graph.lists[id].keys() - own.keys():
            needed_by[before].append(id)
    mentions = release.mentions(graph.collection)
    named = mentions.within(inside, graph.redirects)
    # Where teachers have approved all that it teaches, their lists alone say what it needs.
    candidates = needed_by.keys() | {id for id in named if named[id] >= _FEWEST_MENTIONS and not is_approved}
    candidates = (candidates & graph.items.keys()) - own.keys()
    assumed = {id for id in candidates if graph.items[id].is_assumed}

    lessons = _earlier_lessons(release, graph, part, candidates - assumed)
    untaught = needed_by.keys() - assumed - lessons.keys() - covered.keys()
    if part.kind == "lesson" and part.resources[0] in graph.watch_first and not is_approved:
        lessons = {each.id: each for each in videos.assumes(graph, part.resources[0])}

    def weight(id: str) -> float:
        return math.log(2 + named[id]) * mentions.rarity(id) * (1 + math.sqrt(len(needed_by.get(id, ()))))

    ranked = sorted(lessons, key=lambda id: (-weight(id), graph.position[id]))[:_MOST_CONCEPTS]
    earlier = [(lessons[id], _reason(graph, id, needed_by.get(id, []), named[id])) for id in ranked]
    in_order = (sorted(ids, key=graph.position.__getitem__) for ids in (assumed, untaught))
    return Basis(list(own), next(in_order), next(in_order), status, earlier)


def _earlier_lessons(release: Release, graph: Graph, part: Part, concepts: set[str]) -> dict[str, ItemLesson]:
    """Each concept's best lesson that does not come in or after the part. Other books of its grade count as earlier."""
    resources, inside = release.contents(graph.collection).resources, set(part.resources)
    first = resources.get(part.resources[0])

    def is_earlier(id: str | None) -> bool:
        other = resources.get(id or "")
        if not (first and other) or id in inside:
            return False
        if (other.book, other.stage) == (first.book, first.stage):
            return (other.reading_order or 0) <= (first.reading_order or 0)
        return other.stage is None or first.stage is None or other.stage <= first.stage

    found = ((id, next((x for x in graph.lessons.get(id, ()) if is_earlier(x.resource_id)), None)) for id in concepts)
    return {id: videos.of_concept(graph, id, lesson) for id, lesson in found if lesson}


def _reason(graph: Graph, concept: str, needed_by: list[str], mentions: int) -> str:
    titles = [f"“{graph.items[id].title}”" for id in needed_by]
    needing = " and ".join(titles) if len(titles) <= 2 else f"{', '.join(titles[:2])} and {len(titles) - 2} more"
    times = "once" if mentions == 1 else f"{mentions:,} times"
    facts = [f"is needed for {needing}" if titles else "", f"is named {times}" if mentions else ""]
    return f"“{graph.items[concept].title}” {', and '.join(filter(None, facts)) or 'is used'}."
