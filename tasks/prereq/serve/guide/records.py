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


class Passage(Lesson, frozen=True):
    """The part of a resource that fits a search best. `excerpt` is null for a reader who may not open lessons."""

    excerpt: str | None


class Found(Item, frozen=True):
    """An item that fits a search. A resource whose text fits has a `passage`."""

    passage: Passage | None


class ItemLesson(Lesson, frozen=True):
    """An item with its best lesson. The lesson's fields are null where it has none."""

    id: str
    item: str
    title: str


class Step(ItemLesson, frozen=True):
    """An item on a path, with its best lesson, whose fields are null where it has none.

    It `is_key` if the target needs it directly, and `needs` has the ids of the steps that it needs directly itself.
    `certainty` is that of the weakest edge in its surest chain to the target. `total_minutes` counts each minute of a
    resource once. Given a grade, the target has `earlier_lessons`. A path is approved when the `status` of each step
    is. The target names what is `assumed`: the assumed items that the steps need, and then what only those need.
    It also has the entries of `known` that were `ignored`, such as a video that has been retired.
    """

    step: int
    certainty: Certainty
    total_minutes: float
    earlier_lessons: tuple[Lesson, ...]
    status: Status
    assumed: tuple[str, ...]
    is_key: bool
    needs: tuple[str, ...]
    ignored: tuple[str, ...]


class NextStep(ItemLesson, frozen=True):
    """An item whose prerequisites are all known, with its best lesson and its numbers of direct edges.

    The first has the entries of `known` that were `ignored`.
    """

    builds_on: int
    leads_to: int
    ignored: tuple[str, ...] = ()


class Reading(Struct, frozen=True):
    """A section or video, with the steps that it teaches. A step with no lesson has one to itself, of nulls.

    `book` is the heading to list it under, and `pages` is what to read or watch: "pages 3-4", or "1:05-2:30".
    What a chapter assumes has a `reason`.
    """

    resource_id: str | None
    title: str | None
    book: str | None
    pages: str | None
    url: str | None
    minutes: float | None
    steps: list[ItemLesson]
    reason: str | None


class Plan(Struct, frozen=True):
    """A path as a student reads it: the `key_steps` that the target needs directly, and every step in `readings`.

    Those are in the books' order where the edges allow, and end with the target's. `status` is that of the whole path.
    """

    target: Step
    status: Status
    key_steps: list[Step]
    readings: list[Reading]
    total_minutes: float
    assumed: tuple[str, ...]
    ignored: tuple[str, ...]


class Part(Struct, frozen=True):
    """A grade, a book or course, a chapter, or one lesson, with the ids of its `resources` in reading order.

    `name` is unique, and `book` is the name of a chapter's book.
    """

    name: str
    kind: Literal["grade", "book", "chapter", "lesson"]
    title: str
    book: str | None
    stage: float | None
    resources: list[str]


class Assumptions(Struct, frozen=True):
    """What to read before a part, most needed first. It `teaches` the concepts whose best lesson it has.

    It also needs the concepts that learners are `assumed` to know, and those `untaught` by anything before it.
    """

    part: Part
    status: Status
    readings: list[Reading]
    total_minutes: float
    teaches: list[ItemLesson]
    assumed: list[str]
    untaught: list[str]
    ignored: tuple[str, ...]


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
    """A fact that a teacher can check, and the kind of source that it comes from. It `cites` any place named."""

    kind: str
    reason: str
    cites: Lesson | None = None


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
