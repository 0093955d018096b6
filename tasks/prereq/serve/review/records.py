"""The questions that a review sheet asks."""

from typing import Literal

from msgspec import Struct

from prereq.serve.guide.records import Level


class Candidate(Struct, frozen=True):
    """A likely prerequisite."""

    id: str
    item: str
    title: str
    summary: str | None
    probability: float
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
