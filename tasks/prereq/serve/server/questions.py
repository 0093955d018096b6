"""The routes that take what a learner knows. Each has a GET, and a POST for a history too long for an address."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from prereq.serve.guide.guide import Guide
from prereq.serve.guide.records import Assumptions, Level, NextStep, Plan, Step
from prereq.serve.server.responses import guide_of, returning, tagged

router = APIRouter(prefix="/api/collections/{collection}", tags=["Reading"])

Known = Annotated[
    list[Annotated[str, Field(max_length=2000)]],
    Field(description="Concepts, lessons, chapters, books or grades that the learner knows, or “up to” one."),
]
WhichLevel = Annotated[Level | None, Field(description="Which is meant, where a name could be either.")]
Grade = Annotated[float | None, Field(ge=0, le=30, description="Give no lesson from a later grade. Kindergarten is 0.")]
Limit = Annotated[int, Field(ge=1, le=1_000_000, description="How many to give.")]
_BY_POST = "The same as by GET, except that any entry of `known` that fits nothing is `ignored`, and fails nothing."


class PathQuestion(BaseModel):
    target: str = Field(max_length=2000, description="An id, name, title or alias.")
    known: Known = []
    level: WhichLevel = None
    grade: Grade = None


class NextQuestion(BaseModel):
    known: Known = []
    level: WhichLevel = None
    grade: Grade = None
    limit: Limit = 10


class PartQuestion(BaseModel):
    part: str = Field(max_length=2000, description="A chapter, book, grade, section or lecture, such as “chapter 7”.")
    known: Known = []
    limit: Limit = 10


def _offer(call: Callable[..., object], question: Any, answer: Any) -> None:
    """The question's fields are the parameters of `call`, which is a method of `Guide`."""
    body = type(question.__name__, (question,), {"model_config": {"extra": "forbid"}})

    async def by_get(request: Request, collection: str, asked: Annotated[question, Query()]) -> Response:
        return tagged(request, call(guide_of(request), collection=collection, **dict(asked)))

    def by_post(request: Request, collection: str, asked: body) -> Response:  # type: ignore[valid-type]
        """A long history takes a while, so this runs in a thread."""
        return tagged(request, call(guide_of(request), collection=collection, strict=False, **dict(asked)))

    route, about = f"/{call.__name__}", {"name": call.__name__, "responses": returning(answer)}
    router.get(route, description=call.__doc__, **about)(by_get)  # type: ignore[arg-type]
    router.post(route, description=_BY_POST, **about)(by_post)  # type: ignore[arg-type]


_offer(Guide.path, PathQuestion, list[Step])
_offer(Guide.plan, PathQuestion, Plan)
_offer(Guide.assumes, PartQuestion, Assumptions)
_offer(Guide.next, NextQuestion, list[NextStep])
