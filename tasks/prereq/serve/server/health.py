"""Tells a monitor or an app that the server is up, and which release it serves."""

from datetime import datetime

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from prereq.serve.server.responses import guide_of, returning, tagged

router = APIRouter(tags=["Reading"])


class Health(Struct):
    """The live `release`, and when it was made."""

    release: str
    created_at: datetime
    collections: list[str]


@router.get("/health", responses=returning(Health))
async def health(request: Request) -> Response:
    """The live release. The status is 503 if it cannot be opened."""
    release = guide_of(request).release
    return tagged(request, Health(release.id, release.created_at, release.collections))
