"""What Python, `--json` and HTTP answer with. The docstrings reach the OpenAPI document."""

from typing import Literal

from msgspec import Struct

Level = Literal["concept", "resource"]
Certainty = Literal["doubtful", "likely", "confirmed"]
Status = Literal["draft", "language_model", "approved"]


class Item(Struct, frozen=True, gc=False):
    """A concept or resource. `item` is its name, which may change, and `id` lasts.

    `status` says who wrote its list of direct prerequisites. One that `is_assumed` is on no path.
    """

    id: str
    level: Level
    item: str
    title: str
    summary: str | None
    aliases: list[str]
    status: Status
    is_assumed: bool


class Lesson(Struct, frozen=True, gc=False):
    """A place to learn an item. `page` counts from the start of the file, and `stage` is a grade.

    A passage of a video has a `start` and an `end` in seconds, and its `url` opens the video there.
    """

    resource_id: str | None
    resource: str | None
    resource_title: str | None
    kind: str | None
    file: str | None
    start: float | None
    page: int | None
    last_page: int | None
    printed_page: str | None
    printed_last_page: str | None
    stage: float | None
    minutes: float | None
    place: str | None
    end: float | None
    url: str | None


NO_LESSON = Lesson(*[None] * len(Lesson.__struct_fields__))


class ItemLesson(Lesson, frozen=True):
    """An item with its best lesson. The lesson's fields are null where it has none."""

    id: str
    item: str
    title: str


class Step(ItemLesson, frozen=True):
    """An item on a path, with its best lesson, whose fields are null where it has none.

    `certainty` is that of the weakest edge in its surest chain to the target. `total_minutes` counts each minute of a
    resource once. Given a grade, the target has `earlier_lessons`. A path is approved when the `status` of each step
    is. The target names what is `assumed`: the assumed items that the steps need, and then what only those need.
    """

    step: int
    certainty: Certainty
    total_minutes: float
    earlier_lessons: tuple[Lesson, ...]
    status: Status
    assumed: tuple[str, ...]


class NextStep(ItemLesson, frozen=True):
    """An item whose prerequisites are all known, with its best lesson and its numbers of direct edges."""

    builds_on: int
    leads_to: int


class Neighbour(Struct, frozen=True):
    """The item at the other end of an edge."""

    id: str
    item: str
    title: str
    score: float
    certainty: Certainty


class ItemDetails(Item, frozen=True):
    """An item with all its lessons, best first, and its direct edges.

    A resource `teaches` concepts, each at its own place. A video also `assumes` some, each with the passage of an
    earlier video that teaches it. Both lists are in the order in which to watch them.
    """

    lessons: list[Lesson]
    prerequisites: list[Neighbour]
    dependents: list[Neighbour]
    teaches: list[ItemLesson]
    assumes: list[ItemLesson]


class Evidence(Struct, frozen=True):
    """A fact that a teacher can check, and the kind of source that it comes from."""

    kind: str
    reason: str


class ExplainedEdge(Struct, frozen=True):
    """A direct edge with its evidence, strongest first. `reasons` has the same without their kinds."""

    prerequisite: str
    dependent: str
    prerequisite_id: str
    dependent_id: str
    score: float
    origin: str
    certainty: Certainty
    reasons: list[str]
    evidence: list[Evidence]


class Explanation(Struct, frozen=True):
    """The chain of edges that joins two items, if any. `notes` has what is known of a pair that is no edge."""

    level: Level
    prerequisite: str
    dependent: str
    prerequisite_id: str
    dependent_id: str
    relation: Literal["direct", "indirect", "reverse", "none"]
    chain: list[ExplainedEdge]
    notes: list[str]
