"""Answers as the commands print them."""

from collections.abc import Iterator, Sequence

from prereq.corrections.pins import clock
from prereq.serve.guide import paths, readings, videos
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.minutes import Tally
from prereq.serve.guide.names import quoted
from prereq.serve.guide.records import (
    Assumptions,
    Explanation,
    Item,
    ItemDetails,
    ItemLesson,
    Lesson,
    Part,
    Plan,
    Reading,
    Step,
)
from prereq.serve.guide.release import Release
from prereq.serve.guide.words import STATUS, counted, duration

_INDENT = " " * 5
_HEADLINES = {
    "direct": "“{0}” is a direct prerequisite of “{1}”.",
    "indirect": "“{0}” is a prerequisite of “{1}” through this chain.",
    "reverse": "It is the other way round: “{1}” is a prerequisite of “{0}”.",
    "none": "No chain of edges joins “{0}” and “{1}”.",
}


def describe_path(
    release: Release, graph: Graph, steps: list[Step], known: Sequence[Item], grade: float | None, is_whole: bool
) -> Iterator[str]:
    plan = readings.plan(release.contents(graph.collection), graph, steps)
    target, by_id = graph.items[plan.target.id], {step.id: step for step in steps}
    if target.is_assumed:
        yield f"Learners are assumed to know “{target.title}”, so it has no path."
    elif plan.key_steps:
        yield f"“{target.title}” directly needs:"
    elif graph.lists[target.id]:
        yield f"The prerequisites of “{target.title}” are all known."
    elif target.status == "approved":
        yield f"“{target.title}” needs nothing first."
    else:
        yield f"No prerequisite of “{target.title}” is labelled, or predicted surely enough to be a step."
    numbered = [(f"{number}.", step) for number, step in enumerate(plan.key_steps, 1)]
    for marker, step in [*numbered, ("\nThen" if numbered else "\nLearn", plan.target)]:
        yield from _describe_step(marker, step)
        if step.resource_id is None and graph.lessons.get(step.id):
            yield f"{_INDENT}Taught only after grade {grade:g}."
        if step.is_key and step.needs:
            yield f"{_INDENT}It builds on: {', '.join(by_id[id].title for id in step.needs)}."
    if earlier := plan.target.earlier_lessons:
        yield f"\nEarlier lessons on “{target.title}”:"
        yield from (f"{_INDENT}{_describe_lesson(lesson, target.item)}" for lesson in earlier)
    if is_whole:
        yield "\nEvery step, in reading order:"
        yield from _describe_readings(plan.readings)
    if is_whole or not graph.lists[target.id]:
        yield from _describe_guesses(release, graph, target, known, grade)

    is_folded = not is_whole and len(steps) > len(plan.key_steps) + 1
    yield f"\nIn all: {_total(steps)}.{' --all lists them in reading order.' if is_folded else ''}"
    yield from _describe_notes(graph, plan)


def describe_assumptions(graph: Graph, answer: Assumptions) -> Iterator[str]:
    if answer.readings:
        time = f" ({duration(answer.total_minutes)})" if answer.total_minutes else ""
        yield f"Before “{answer.part.title}”, most needed first{time}:"
    else:
        yield f"Nothing earlier is left to read before “{answer.part.title}”."
    for number, reading in enumerate(answer.readings, 1):
        yield f"{number}. {_reading_line(reading, reading.book)}"
        yield f"{_INDENT}{reading.reason}"
        if others := reading.steps[1:]:
            yield f"{_INDENT}Also for: {', '.join(map(_step_in_reading, others))}."
    yield ""
    if answer.untaught:
        yield f"It also needs these, which nothing before it teaches: {', '.join(answer.untaught)}."
    yield from _describe_notes(graph, answer)


def describe_contents(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        title = "" if part.kind == "grade" or part.name.endswith(part.title) else f" | {part.title}"
        indent = {"chapter": 2, "book": 1}.get(part.kind, 0) - (part.stage is None)
        yield f"{'  ' * indent}{part.name}{title} | {counted(len(part.resources), 'lesson')}"


def describe_ignored(ignored: Sequence[str]) -> Iterator[str]:
    if ignored:
        yield f"No longer in the collection, and so ignored: {quoted(ignored)}."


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
        yield f"\nWatch these first ({duration(total)}):"
        yield from describe_steps(item.assumes)
    if item.teaches:
        yield "\nIt teaches:"
    for each in item.teaches:
        page = f"page {each.printed_page or each.page}" if each.page else None
        time = f"{clock(each.start or 0)}-{clock(each.end)}" if each.end else page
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


def _describe_notes(graph: Graph, answer: Plan | Assumptions) -> Iterator[str]:
    if answer.assumed:
        yield f"Assumed to be known: {', '.join(answer.assumed)}."
    yield STATUS[answer.status] + (
        "" if answer.status == "approved" else " A teacher can correct it in `prereq serve`."
    )
    yield from describe_ignored(answer.ignored)
    if graph.pending:
        yield f"Corrections that this includes, and the next run will publish: {len(graph.pending)}."


def _describe_guesses(
    release: Release, graph: Graph, target: Item, known: Sequence[Item], grade: float | None
) -> Iterator[str]:
    if guesses := paths.guesses(graph, target, known, release.close_calls(graph.collection, target.id)[target.id]):
        yield "\nPerhaps also needed first, though unconfirmed:"
    for id, score in guesses.items():
        guess = videos.of_concept(graph, id, paths.best_lesson(graph, id, grade))
        yield from _describe_step("?", guess, f" (probability {score:.2f})")


def _describe_readings(listed: Sequence[Reading]) -> Iterator[str]:
    book = None
    for number, reading in enumerate(listed, 1):
        if reading.book not in (book, None):
            yield f"{(book := reading.book)}"
        yield f"  {number}. {_reading_line(reading) or reading.steps[0].title}"
        if any(step.id != reading.resource_id for step in reading.steps) and reading.resource_id:
            yield f"  {_INDENT}For: {', '.join(map(_step_in_reading, reading.steps))}."


def _reading_line(reading: Reading, book: str | None = None) -> str:
    minutes = duration(reading.minutes) if reading.minutes else None
    return " | ".join(filter(None, [reading.title, book, reading.pages, minutes, reading.url]))


def _step_in_reading(step: ItemLesson) -> str:
    return step.title if step.start is None else f"{step.title} (at {clock(step.start)})"


def _total(steps: Sequence[Step]) -> str:
    total = counted(len(steps), "step")
    if minutes := steps[-1].total_minutes:
        total += f", {duration(minutes)}"
        if untimed := sum(step.minutes is None for step in steps):
            total += f", not counting {untimed} with no timed lesson"
    return total


def _describe_step(marker: str, step: ItemLesson, remark: str = "") -> Iterator[str]:
    yield f"{marker} {full_title(step)}{remark}"
    if lesson := _describe_lesson(step, step.item):
        yield _INDENT + lesson


def _describe_lesson(lesson: Lesson, item: str) -> str:
    parts = [
        lesson.resource_title if lesson.resource != item else None,
        lesson.place,
        duration(lesson.minutes) if lesson.minutes else None,
        lesson.url,
    ]
    return " | ".join(filter(None, parts))
