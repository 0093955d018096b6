"""The items and lessons of a corrected graph, from the published ones."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec import structs

from prereq.core.links import before_second
from prereq.corrections.links import Link
from prereq.corrections.needs import Decision
from prereq.corrections.pins import Place, clock, pinned_place
from prereq.corrections.rule import Corrected, Corrector
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.records import NO_LESSON, Item, Lesson

_SUMMARY = 220  # characters, as in the table `items`


def items(published: Graph, corrector: Corrector, corrected: Corrected, decision: Decision) -> dict[str, Item]:
    """In learning order."""
    settled, listed = corrected.settled, []
    for id, item in corrected.items.items():
        state = corrector.status(id, settled), id in settled.assumed
        if item.level == "concept":
            summary = _summary(item.row["description"])
            listed.append(Item(id, "concept", item.name, item.name, summary, corrected.aliases(item), *state))
        else:
            summary = published.items[id].summary if id in published.items else None
            listed.append(Item(id, "resource", item.name, item.row["title"] or item.name, summary, [], *state))
    listed.sort(key=lambda item: (decision.depth[item.id], item.item, item.level))
    return {item.id: item for item in listed}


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
            with suppress(ValueError):  # the next run reports it
                if (place := pinned_place(link.statement, structs.asdict(found[resource][0]))) != Place():
                    pinned = [narrowed(found[resource][0], place)]
            others = [lesson for lesson in own if lesson.resource_id != resource]
            found[concept] = pinned + others if link.statement.action == "pin" else others
    return found


def narrowed(whole: Lesson, place: Place) -> Lesson:
    """As in the table `lessons`."""
    if place.start is not None and place.end is not None:
        whole = structs.replace(whole, minutes=(place.end - place.start) / 60)
        words = whole.place and f"{whole.place} at {clock(place.start)}-{clock(place.end)}"
        url = whole.url and f"{before_second(whole.url)}{place.start:.0f}"
        return structs.replace(whole, start=place.start, end=place.end, place=words, url=url)
    words = _pages(place.page, whole.last_page, "slide" if (whole.file or "").lower().endswith(".pptx") else "page")
    if place.printed_page not in (None, str(place.page)):
        words = (
            f"{_pages(place.printed_page, whole.printed_last_page)} ({_pages(place.page, whole.last_page)} of the file)"
        )
    book = re.sub(r"(.*), (?:page|slide)s? .*", r"\1", whole.place or "")
    return structs.replace(whole, page=place.page, printed_page=place.printed_page, place=f"{book}, {words}")


def _pages(first: object, last: object, unit: str = "page") -> str:
    return f"{unit} {first}" if last in (first, None) else f"{unit}s {first}-{last}"


def _summary(text: str | None) -> str | None:
    return re.sub(r"\s+\S*\Z", "", text[:_SUMMARY], flags=re.ASCII) + "…" if text and len(text) > _SUMMARY else text
