"""Answers as the commands print them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from prereq.corrections.pins import clock
from prereq.serve.guide import paths
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.minutes import Tally
from prereq.serve.guide.records import Explanation, Item, ItemDetails, ItemLesson, Lesson, Step
from prereq.serve.guide.release import Release

_HEADLINES = {
    "direct": "“{0}” is a direct prerequisite of “{1}”.",
    "indirect": "“{0}” is a prerequisite of “{1}” through this chain.",
    "reverse": "It is the other way round: “{1}” is a prerequisite of “{0}”.",
    "none": "No chain of edges joins “{0}” and “{1}”.",
}


def describe_path(
    release: Release, graph: Graph, target: Item, known: Sequence[Item], grade: float | None
) -> Iterator[str]:
    steps = paths.learning_path(graph, target, known, grade)
    width = len(str(len(steps)))
    for step in steps:
        marker = f"{step.step:>{width}}."
        yield from _describe_step(marker, step, "" if step.certainty == "confirmed" else f" ({step.certainty})")
        if step.resource_id is None and graph.lessons.get(step.id):
            yield f"{' ' * len(marker)}   Taught only after grade {grade:g}."
    yield f"\nIn all: {_total(steps)}."
    counts = Counter(step.certainty for step in steps[:-1])
    is_doubted = counts.total() > counts["confirmed"]
    if steps[-1].assumed:
        yield f"Assumed to be known: {', '.join(steps[-1].assumed)}."
    if target.is_assumed:
        yield f"Learners are assumed to know “{target.title}”, so it has no path."
    elif all(step.status == "approved" for step in steps):
        yield "A teacher has approved every step."
    elif not graph.lists[target.id]:
        yield f"No prerequisite of “{target.title}” is labelled, or predicted surely enough to be a step."
    elif not counts:
        yield "Its prerequisites are all known."
    elif is_doubted:
        kinds = [f"{counts[each]} {each}" for each in reversed(paths.CERTAINTIES) if counts[each]]
        yield f"Its prerequisites: {', '.join(kinds)}."
    if earlier := steps[-1].earlier_lessons:
        yield f"\nEarlier lessons on “{target.title}”:"
        yield from (f"  {_describe_lesson(lesson, target.item)}" for lesson in earlier)
    if guesses := paths.guesses(graph, target, known, release.close_calls(graph.collection, target.id)[target.id]):
        yield "\nPerhaps also needed first, though unconfirmed:"
        for id, score in guesses.items():
            lesson, item = paths.best_lesson(graph, id, grade), graph.items[id]
            guess = ItemLesson(*astuple(lesson), id, item.item, item.title)  # type: ignore[call-arg]
            yield from _describe_step("  ?", guess, f" (probability {score:.2f})")
    if graph.pending:
        yield f"\nCorrections that this includes, and the next run will publish: {len(graph.pending)}."
    if guesses or is_doubted or not (graph.lists[target.id] or target.status == "approved"):
        yield "\nA teacher can correct this path in `prereq serve`, or on the sheet that `prereq review` writes."


def describe_steps(steps: Sequence[ItemLesson]) -> Iterator[str]:
    width = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        yield from _describe_step(f"{number:>{width}}.", step)


def describe_item(item: ItemDetails) -> Iterator[str]:
    yield full_title(item)
    if item.summary and item.level == "concept":
        yield item.summary
    yield from (f"  {words}" for lesson in item.lessons if (words := _describe_lesson(lesson, item.item)))
    if item.assumes:
        tally = Tally()
        total = max(map(tally.add, item.assumes))
        yield f"\nWatch these first ({_duration(total)}):"
        yield from describe_steps(item.assumes)
    if item.teaches:
        yield "\nIt teaches:"
    for each in item.teaches:
        time = (
            f"{clock(each.start or 0)}-{clock(each.end)}"
            if each.end
            else each.page and f"page {each.printed_page or each.page}"
        )
        yield f"  {' | '.join(filter(None, [each.title, time, each.url]))}"
    for title, others in (("Needs directly", item.prerequisites), ("Leads directly to", item.dependents)):
        if others:
            yield f"\n{title}: {'; '.join(other.title for other in others)}."


def describe_why(answer: Explanation) -> Iterator[str]:
    yield _HEADLINES[answer.relation].format(answer.prerequisite, answer.dependent)
    for edge in answer.chain:
        yield f"\n{edge.prerequisite} -> {edge.dependent} ({edge.certainty})"
        yield from (f"  - {reason}" for reason in edge.reasons)
    if answer.notes:
        yield f"\nOn {answer.prerequisite} -> {answer.dependent} itself:"
        yield from (f"  - {note}" for note in answer.notes)


def full_title(item: Item | ItemLesson) -> str:
    return item.title if item.item == item.title else f"{item.title} [{item.item}]"


def _total(steps: Sequence[Step]) -> str:
    total = f"{len(steps)} step{'s' if len(steps) > 1 else ''}"
    if minutes := steps[-1].total_minutes:
        total += f", {_duration(minutes)}"
        if untimed := sum(step.minutes is None for step in steps):
            total += f", not counting {untimed} with no timed lesson"
    return total


def _describe_step(marker: str, step: ItemLesson, remark: str = "") -> Iterator[str]:
    yield f"{marker} {full_title(step)}{remark}"
    if lesson := _describe_lesson(step, step.item):
        yield " " * (len(marker) + 3) + lesson


def _describe_lesson(lesson: Lesson, item: str) -> str:
    parts = [
        lesson.resource_title if lesson.resource != item else None,
        lesson.place,
        _duration(lesson.minutes) if lesson.minutes else None,
        lesson.url,
    ]
    return " | ".join(filter(None, parts))


def _duration(minutes: float) -> str:
    if minutes < 1:
        return f"{round(60 * minutes)} s"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min"
