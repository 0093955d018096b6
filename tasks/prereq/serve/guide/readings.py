"""Gathers steps into what there is to read or watch. The explorer's `readings.js` must give the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import astuple

from prereq.corrections.chains import reach
from prereq.corrections.pins import clock
from prereq.serve.guide.contents import Contents
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.minutes import Tally
from prereq.serve.guide.paths import path_status
from prereq.serve.guide.records import ItemLesson, Lesson, Plan, Reading, Step

T = TypeVar("T", bound=ItemLesson)


def plan(contents: Contents, graph: Graph, steps: list[Step]) -> Plan:
    target, key_steps = steps[-1], [step for step in steps if step.is_key]
    status, readings = path_status(graph, steps), in_reading_order(contents, steps)
    return Plan(target, status, key_steps, readings, target.total_minutes, target.assumed, target.ignored)


def in_reading_order(contents: Contents, steps: Sequence[Step]) -> list[Reading]:
    """The books' order, except that a reading waits for those that it needs. The target's comes last."""
    groups = by_resource(steps)
    group_of = {step.id: key for key, group in groups.items() for step in group}
    last = group_of[steps[-1].id]

    def place(key: str) -> int:
        return (key in contents.resources and contents.resources[key].reading_order) or 0

    waiting = {
        key: {group_of[id] for step in groups[key] for id in step.needs} - {key, last}
        for key in sorted(groups, key=place)
        if key != last
    }
    order = []
    while waiting:
        # Sections may need each other. The smallest such circle needs nothing else, and is read in the book's order.
        key = next((key for key, needs in waiting.items() if not needs), None)
        order.append(key := key or min(waiting, key=lambda key: len(reach(waiting, [key]))))
        del waiting[key]
        for needs in waiting.values():
            needs.discard(key)
    return [reading(contents, groups[key]) for key in [*order, last]]


def by_resource(steps: Iterable[T]) -> dict[str, list[T]]:
    """A step with no lesson stands alone."""
    groups = defaultdict(list)
    for step in steps:
        groups[step.resource_id or step.id].append(step)
    return groups


def reading(contents: Contents, steps: Sequence[ItemLesson], reason: str | None = None) -> Reading:
    first = min(steps, key=lambda step: (step.start or 0, step.page or 0))
    resource, tally = contents.resources.get(first.resource_id or ""), Tally()
    minutes = max(map(tally.add, steps))
    passages = (
        f"{clock(round(60 * low, 3))}-{clock(round(60 * high, 3))}"
        for low, high in sorted(tally.spans[first.resource_id])
    )
    return Reading(
        resource_id=first.resource_id,
        title=first.resource_title,
        book=resource.heading if resource else None,
        pages=", ".join(passages) if all(step.end for step in steps) else pages(contents, first),
        url=first.url,
        minutes=minutes or None,
        steps=[ItemLesson(*astuple(step)[: len(ItemLesson.__struct_fields__)]) for step in steps],
        reason=reason,
    )


def pages(contents: Contents, lesson: Lesson) -> str | None:
    """Its place without its book or file: "pages 3-4", or "1:05-2:30". A book with no pages has only headings."""
    resource = contents.resources.get(lesson.resource_id or "")
    if not (resource and lesson.place) or (lesson.page is None and lesson.start is None):
        return None
    return lesson.place.removeprefix(resource.source).removeprefix(", ").removeprefix(" at ")
