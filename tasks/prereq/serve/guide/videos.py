"""What a resource teaches, and what to watch before a video."""

from msgspec.structs import astuple

from prereq.serve.guide.graph import Graph
from prereq.serve.guide.records import ItemLesson, Lesson


def teaches(graph: Graph, resource: str) -> list[ItemLesson]:
    found = [
        of_concept(graph, id, lesson)
        for id in graph.taught.get(resource, ())
        for lesson in graph.lessons[id]
        if lesson.resource_id == resource
    ]
    return sorted(found, key=lambda each: (each.start or 0, each.page or 0, each.item))


def assumes(graph: Graph, resource: str) -> list[ItemLesson]:
    """The run chose the concepts. Their lessons follow the edits since."""
    found = []
    for id in dict.fromkeys(graph.redirects.get(id, id) for id in graph.watch_first.get(resource, ())):
        lesson = next((each for each in graph.lessons.get(id, ()) if each.kind == "video"), None)
        if lesson and lesson.resource_id != resource and not graph.items[id].is_assumed:
            found.append(of_concept(graph, id, lesson))
    return found


def of_concept(graph: Graph, id: str, lesson: Lesson) -> ItemLesson:
    return ItemLesson(*astuple(lesson), id, graph.items[id].item, graph.items[id].title)  # type: ignore[call-arg]
