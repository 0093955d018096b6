"""Answers as JSON, with their schemas for the OpenAPI document."""

import hashlib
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
    state = request.app.state
    return state.guide.approved_only() if state.access.is_limited(request) else state.guide


def answer(value: object, status: int = 200) -> Response:
    """FastAPI's own encoding takes several times as long as finding a path."""
    return Response(msgspec.json.encode(value), status, HEADERS, "application/json")


def tagged(request: Request, value: object) -> Response:
    """An answer with an ETag, which changes only when the answer does."""
    body = msgspec.json.encode(value)
    headers = HEADERS | {"ETag": f'"{hashlib.sha256(body).hexdigest()[:32]}"', "Cache-Control": "private, no-cache"}
    if is_held(request, headers["ETag"]):
        return Response(status_code=304, headers=headers)
    return Response(body, 200, headers, "application/json")


def is_held(request: Request, tag: str) -> bool:
    """A client may hold several tags, and a proxy that compresses puts W/ before each."""
    return request.method == "GET" and tag in request.headers.get("if-none-match", "")


def returning(kind: Any, status: int | str = 200) -> dict[int | str, dict[str, Any]]:
    (schema,), components = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
    SCHEMAS.update(components)
    return {status: {"content": {"application/json": {"schema": schema}}}}
