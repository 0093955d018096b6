"""What to learn. The warehouse's macros do the work, so that analysts get the same answers."""

from collections.abc import Iterator, Sequence

from prereq.guide.lookup import Catalogue
from prereq.warehouse.live import Row, fetch


def learning_path(catalogue: Catalogue, target: str, known: Sequence[str] = (), level: str | None = None) -> list[Row]:
    goal = catalogue.find(target, level)
    names = [catalogue.find(text, prefer=goal.level).name for text in known]
    query = "from learning_path(?, ?, ?, ?) order by step"
    return fetch(catalogue.connection, query, [catalogue.collection, goal.level, goal.name, names])


def next_steps(catalogue: Catalogue, known: Sequence[str], level: str | None, limit: int) -> list[Row]:
    items = [catalogue.find(text, prefer=level or "concept") for text in known]
    if level is None:
        query = "select min(level) from items where collection = ?"
        level = (
            items[0].level if items else catalogue.connection.execute(query, [catalogue.collection]).fetchall()[0][0]
        )
    names = [item.name for item in items]
    return fetch(catalogue.connection, "from next_steps(?, ?, ?) limit ?", [catalogue.collection, level, names, limit])


def describe_path(steps: Sequence[Row]) -> str:
    total = f"{len(steps)} step{'s' if len(steps) > 1 else ''}"
    if minutes := steps[-1]["total_minutes"]:
        total += f", {_duration(minutes)}"
        if untimed := sum(step["minutes"] is None for step in steps):
            total += f", not counting {untimed} with no timed lesson"
    return "\n".join([*describe_steps(steps), "", f"In all: {total}."])


def describe_steps(steps: Sequence[Row]) -> Iterator[str]:
    width = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        yield f"{number:>{width}}. {step['title']}" + (f" [{step['item']}]" if step["item"] != step["title"] else "")
        lesson = [
            step["resource"] != step["item"] and step["resource_title"],
            step["place"],
            step["minutes"] and _duration(step["minutes"]),
        ]
        if any(lesson):
            yield " " * (width + 4) + " | ".join(filter(None, lesson))


def _duration(minutes: float) -> str:
    if minutes < 1:
        return f"{round(60 * minutes)} s"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min"
