"""Answers as JSON, with their schemas for the OpenAPI document."""

from typing import Any

import msgspec
from fastapi import Request, Response

from prereq.serve.guide.guide import Guide

# Back must not show a page again to someone who has signed out.
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
SCHEMAS: dict[str, Any] = {}


class Problem(msgspec.Struct):
    """Why a request was refused, in words for the user."""

    detail: str


def guide_of(request: Request) -> Guide:
    return request.app.state.guide


def answer(value: object, status: int = 200) -> Response:
    """FastAPI's own encoding takes several times as long as finding a path."""
    return Response(msgspec.json.encode(value), status, HEADERS, "application/json")


def returning(kind: Any, status: int | str = 200) -> dict[int | str, dict[str, Any]]:
    (schema,), components = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
    SCHEMAS.update(components)
    return {status: {"content": {"application/json": {"schema": schema}}}}
