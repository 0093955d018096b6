"""What to learn. The warehouse's macros do the work, so that analysts get the same answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prereq.serve.guide.lookup import Catalogue, Item
from prereq.serve.live import Row, fetch

_GUESSES, _LEAST_SCORE = 5, 0.3
_UNCONFIRMED = f"""
    select best.*, calls.score
    from close_calls as calls
    inner join best_lessons($1, $2) as best on calls.prerequisite = best.item
    anti join dropped_edges using (collection, level, prerequisite, dependent)
    where calls.collection = $1 and calls.level = $2 and calls.dependent = $3 and calls.score >= {_LEAST_SCORE}
        and best.item not in (
            from prerequisites_of($1, $2, [$3])
            union from dependents_of($1, $2, [$3])
            union from known_items($1, $2, $4)
        )
    order by calls.score desc, best.item
    limit {_GUESSES}
"""
_EDGES_INTO = "select prerequisite, origin from edges_at($1, $2) where dependent in (select unnest($3::varchar[]))"


@dataclass(frozen=True)
class Goal:
    """A learner's target, and the names of the items that they know."""

    catalogue: Catalogue
    target: Item
    known: list[str]

    @classmethod
    def find(cls, catalogue: Catalogue, target: str, known: Sequence[str], level: str | None) -> "Goal":
        item = catalogue.find(target, level)
        return cls(catalogue, item, [catalogue.find(text, prefer=item.level).name for text in known])

    def steps(self) -> list[Row]:
        return self._fetch("from learning_path($1, $2, $3, $4) order by step", self.target.name, self.known)

    def unconfirmed(self) -> list[Row]:
        """The target's likeliest prerequisites among those that are too doubtful to be edges."""
        return self._fetch(_UNCONFIRMED, self.target.name, self.known)

    def edges_into(self, items: list[str]) -> list[Row]:
        return self._fetch(_EDGES_INTO, items)

    def _fetch(self, query: str, *more: object) -> list[Row]:
        return fetch(self.catalogue.connection, query, [self.catalogue.collection, self.target.level, *more])


def next_steps(catalogue: Catalogue, known: Sequence[str], level: str | None, limit: int) -> list[Row]:
    items = [catalogue.find(text, prefer=level or "concept") for text in known]
    level = level or (items[0].level if items else catalogue.levels()[0])
    names = [item.name for item in items]
    return fetch(catalogue.connection, "from next_steps(?, ?, ?) limit ?", [catalogue.collection, level, names, limit])


def describe_path(goal: Goal) -> Iterator[str]:
    steps = goal.steps()
    yield from describe_steps(steps)
    yield f"\nIn all: {_total(steps)}."
    items = {step["item"] for step in steps}
    edges = goal.edges_into(list(items))
    origins = [edge["origin"] for edge in edges if edge["prerequisite"] in items]
    if not edges:
        yield f"No prerequisite of “{steps[-1]['title']}” is labelled, or predicted surely enough to be a step."
    elif not origins:
        yield "Its prerequisites are all known."
    elif "predicted" in origins:
        yield f"Links that are predicted, and not confirmed: {origins.count('predicted')} of {len(origins)}."
    if guesses := goal.unconfirmed():
        yield "\nPerhaps also needed first, though unconfirmed:"
        for guess in guesses:
            yield from _describe_step("  ?", guess, f" (probability {guess['score']:.2f})")
    if guesses or not edges or "predicted" in origins:
        yield "\n`prereq review` writes a sheet on which a teacher can confirm, deny and add prerequisites."


def _total(steps: Sequence[Row]) -> str:
    total = f"{len(steps)} step{'s' if len(steps) > 1 else ''}"
    if minutes := steps[-1]["total_minutes"]:
        total += f", {_duration(minutes)}"
        if untimed := sum(step["minutes"] is None for step in steps):
            total += f", not counting {untimed} with no timed lesson"
    return total


def describe_steps(steps: Sequence[Row]) -> Iterator[str]:
    width = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        yield from _describe_step(f"{number:>{width}}.", step)


def _describe_step(marker: str, step: Row, remark: str = "") -> Iterator[str]:
    name = f" [{step['item']}]" if step["item"] != step["title"] else ""
    yield f"{marker} {step['title']}{name}{remark}"
    lesson = [
        step["resource"] != step["item"] and step["resource_title"],
        step["place"],
        step["minutes"] and _duration(step["minutes"]),
    ]
    if any(lesson):
        yield " " * (len(marker) + 3) + " | ".join(filter(None, lesson))


def _duration(minutes: float) -> str:
    if minutes < 1:
        return f"{round(60 * minutes)} s"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min"
