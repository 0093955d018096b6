"""The items and lessons of a corrected graph, from the published ones."""

import re
from collections.abc import Iterable

from msgspec import structs

from prereq.corrections.links import Link
from prereq.corrections.needs import Decision
from prereq.corrections.rule import Corrected, Corrector
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.records import NO_LESSON, Item, Lesson

_SUMMARY = 220  # characters, as in the table `items`


def items(published: Graph, corrector: Corrector, corrected: Corrected, decision: Decision) -> dict[str, Item]:
    """In learning order."""
    settled, drawn = corrected.settled, []
    for id, item in corrected.items.items():
        state = corrector.status(id, settled), id in settled.assumed
        if item.level == "concept":
            summary = _summary(item.row["description"])
            drawn.append(Item(id, "concept", item.name, item.name, summary, corrected.aliases(item), *state))
        else:
            summary = published.items[id].summary if id in published.items else None
            drawn.append(Item(id, "resource", item.name, item.row["title"] or item.name, summary, [], *state))
    drawn.sort(key=lambda item: (decision.depth[item.id], item.item, item.level))
    return {item.id: item for item in drawn}


def lessons(
    published: Graph, live: dict[str, Item], redirects: dict[str, str], since: Iterable[Link]
) -> dict[str, list[Lesson]]:
    """Finding lessons takes the texts, so those of a concept that is new or has come back wait for the next run."""
    found = {id: listed for id, listed in published.lessons.items() if id in live}
    gone = published.lessons.keys() - live.keys()
    for id in sorted(gone):
        if (survivor := redirects.get(id)) and live[survivor].level == "concept":
            own = found.get(survivor, [])
            others = [each for each in published.lessons[id] if each.resource_id not in {x.resource_id for x in own}]
            found[survivor] = own + others
    for id in {concept for resource in gone for concept in published.taught.get(resource, ())}:
        if (survivor := redirects.get(id, id)) in found:
            found[survivor] = [lesson for lesson in found[survivor] if lesson.resource_id in live]
    for item in map(live.__getitem__, live.keys() - found.keys()):
        if item.level == "resource":
            named = {"resource_id": item.id, "resource": item.item, "resource_title": item.title}
            found[item.id] = [structs.replace(NO_LESSON, **named)]
    for link in since:
        if link.statement.kind == "lesson":
            concept, resource = link.ids
            own = found.get(concept, [])
            pinned = [lesson for lesson in own if lesson.resource_id == resource] or found[resource]
            others = [lesson for lesson in own if lesson.resource_id != resource]
            found[concept] = pinned + others if link.statement.action == "pin" else others
    return found


def _summary(text: str | None) -> str | None:
    return re.sub(r"\s+\S*\Z", "", text[:_SUMMARY], flags=re.ASCII) + "…" if text and len(text) > _SUMMARY else text
