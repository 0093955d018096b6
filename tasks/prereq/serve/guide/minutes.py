"""How long lessons take."""

from collections import defaultdict

from prereq.serve.guide.records import Lesson


class Tally:
    """Counts each minute of a resource once, however many lessons share it."""

    def __init__(self) -> None:
        self.total = 0.0
        self.spans: dict[str | None, list[tuple[float, float]]] = defaultdict(list)  # of each resource, in minutes

    def add(self, lesson: Lesson) -> float:
        """The new total."""
        if lesson.minutes:
            low = 0 if lesson.end is None else (lesson.start or 0) / 60
            high, spans = low + lesson.minutes, self.spans[lesson.resource_id]
            met = [(start, end) for start, end in spans if start <= high and end >= low]
            joined = min([low, *(start for start, _ in met)]), max([high, *(end for _, end in met)])
            self.total += joined[1] - joined[0] - sum(end - start for start, end in met)
            spans[:] = [*(span for span in spans if span not in met), joined]
        return self.total
