"""The questions that the editor's queue and a review sheet ask. The docstrings reach the OpenAPI document."""

from typing import Literal

from msgspec import Struct

from prereq.serve.guide.records import Level


class Candidate(Struct, frozen=True):
    """A likely prerequisite. `is_disputed` is set where a language model and the books disagree about it."""

    id: str
    item: str
    title: str
    summary: str | None
    probability: float
    is_on_path: bool
    is_disputed: bool
    reasons: list[str]


class Question(Struct, frozen=True):
    """Either whether an item is a `concept` at all, or which of `candidates` are its `prerequisites`."""

    kind: Literal["concept", "prerequisites"]
    level: Level
    id: str
    item: str
    title: str
    summary: str | None
    place: str | None
    reasons: list[str]
    candidates: list[Candidate]
