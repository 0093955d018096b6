"""What to learn. The warehouse's macros and the explorer's `graph.js` must give the same paths."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec.structs import astuple

from prereq.corrections.chains import reach
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.minutes import Tally
from prereq.serve.guide.records import NO_LESSON, Certainty, Item, Lesson, Level, NextStep, Status, Step

CERTAINTIES: tuple[Certainty, ...] = get_args(Certainty)  # weakest first
_STRENGTH = {certainty: strength for strength, certainty in enumerate(CERTAINTIES)}
_MOST_GUESSES = 5


def known_items(graph: Graph, known: Sequence[Item], level: Level) -> set[str]:
    """All that a learner knows at a level, with what their concepts and resources imply."""
    seeds = {item.id for item in known if item.level == level}
    if across := reach(graph.needs, (item.id for item in known if item.level != level)):
        if level == "concept":
            seeds.update(concept for resource in across for concept in graph.taught.get(resource, ()))
        else:
            seeds.update(resource for resource, concepts in graph.taught.items() if across.issuperset(concepts))
    return reach(graph.needs, seeds)


def learning_path(
    graph: Graph, target: Item, known: Sequence[Item], grade: float | None, ignored: tuple[str, ...] = ()
) -> list[Step]:
    graph.check_open(target.title, target.id not in graph.withheld)
    needed = _certainties(graph, target.id, known_items(graph, known, target.level))
    steps, tally, key_steps = [], Tally(), graph.needs[target.id]
    for number, id in enumerate(sorted(needed, key=graph.position.__getitem__), 1):
        item, is_target = graph.items[id], id == target.id
        lesson, earlier = _target_lessons(graph, item, grade) if is_target else (best_lesson(graph, id, grade), ())
        step = Step(  # type: ignore[misc]
            *astuple(lesson),
            id=id,
            item=item.item,
            title=item.title,
            step=number,
            certainty=needed[id],
            total_minutes=tally.add(lesson),
            earlier_lessons=earlier,
            status=item.status,
            assumed=assumed(graph, needed) if is_target else (),
            is_key=id in key_steps,
            needs=tuple(filter(needed.__contains__, graph.needs[id])),
            ignored=ignored if is_target else (),
        )
        steps.append(step)
    return steps


def path_status(graph: Graph, steps: Sequence[Step]) -> Status:
    is_approved = graph.items[steps[-1].id].is_assumed or all(step.status == "approved" for step in steps)
    return "approved" if is_approved else draft_status(step.status for step in steps)


def draft_status(statuses: Iterable[Status]) -> Status:
    """Who wrote those of some lists that are not approved."""
    return "language_model" if set(statuses) - {"approved"} == {"language_model"} else "draft"


def assumed(graph: Graph, steps: Iterable[str]) -> tuple[str, ...]:
    """The titles of the assumed items that these steps need, and then of what only those need."""
    if graph.needs is graph.lists:
        return ()
    first = {before for id in steps for before in graph.lists[id] if graph.items[before].is_assumed}
    behind = reach(graph.lists, first) - first - reach(graph.needs, steps)
    return tuple(graph.items[id].title for ids in (first, behind) for id in sorted(ids, key=graph.position.__getitem__))


def next_steps(graph: Graph, known: Sequence[Item], level: Level, grade: float | None, limit: int) -> list[NextStep]:
    learned = known_items(graph, known, level)
    ready = [
        (item, len(graph.edges[id]), len(graph.leads_to[id]))
        for id, item in graph.items.items()
        if item.level == level and id not in learned and not item.is_assumed and learned.issuperset(graph.needs[id])
        if id not in graph.withheld
    ]
    ready.sort(key=lambda entry: (not entry[1], -entry[2], entry[0].item))
    return [
        NextStep(*astuple(best_lesson(graph, item.id, grade)), item.id, item.item, item.title, builds_on, leads_to)  # type: ignore[call-arg]
        for item, builds_on, leads_to in ready[:limit]
    ]


def best_lesson(graph: Graph, id: str, grade: float | None) -> Lesson:
    """The first that is not above the grade. A lesson of no known grade suits any."""
    for lesson in graph.lessons.get(id, ()):
        if grade is None or lesson.stage is None or lesson.stage <= grade:
            return lesson
    return NO_LESSON


def guesses(graph: Graph, target: Item, known: Sequence[Item], calls: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The likeliest of the target's close calls that are not on its path, after it, known or denied."""
    settled = reach(graph.needs, [target.id]) | reach(graph.leads_to, [target.id])
    settled |= known_items(graph, known, target.level)
    left = [(id, score) for id, score in calls if id not in settled and is_open(graph, id, target.id)]
    return dict(left[:_MOST_GUESSES])


def is_open(graph: Graph, prerequisite: str, dependent: str) -> bool:
    """Whether a pair that the release leaves in doubt is still so, after the corrections made since."""
    first, second = graph.items.get(prerequisite), graph.items.get(dependent)
    if graph.is_approved_only or not (first and second):
        return False
    if first.is_assumed or second.is_assumed or second.status == "approved":
        return False
    return (prerequisite, dependent) not in graph.verdicts


def _certainties(graph: Graph, target: str, known: set[str]) -> dict[str, Certainty]:
    """The target and the unknown items that it needs. The surest chains are followed first."""
    reached: dict[str, Certainty] = {}
    waiting: list[list[str]] = [[], [], [target]]
    for strength in (2, 1, 0):
        for id in waiting[strength]:
            if id not in reached:
                reached[id] = CERTAINTIES[strength]
                for before, edge in graph.needs[id].items():
                    if before not in reached and before not in known:
                        waiting[min(strength, _STRENGTH[edge.certainty])].append(before)
    return reached


def _target_lessons(graph: Graph, target: Item, grade: float | None) -> tuple[Lesson, tuple[Lesson, ...]]:
    """The lesson of the learner's own grade if there is one, and those that earlier grades have on the same."""
    best = best_lesson(graph, target.id, grade)
    if grade is None:
        return best, ()
    main = next((lesson for lesson in graph.lessons.get(target.id, ()) if lesson.stage == grade), best)
    earlier: dict[str | None, Lesson] = {}
    for id in [target.id] if target.level == "concept" else graph.taught.get(target.id, []):
        for lesson in graph.lessons.get(id, ()):
            if lesson.stage is not None and lesson.stage < grade and lesson.resource_id != main.resource_id:
                earlier.setdefault(lesson.resource_id, lesson)
    return main, tuple(sorted(earlier.values(), key=lambda lesson: (lesson.stage, lesson.resource)))
