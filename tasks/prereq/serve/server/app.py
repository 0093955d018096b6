"""Puts the server together, and runs it."""

import socket
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from prereq.core.errors import UnavailableError, UserError, needs_platform
from prereq.serve.editor.requests import ConflictError
from prereq.serve.guide.graph import WithheldError
from prereq.serve.guide.guide import Guide
from prereq.serve.guide.names import NotFoundError
from prereq.serve.server import chat_window, downloads, editing, health, pages, questions, reading
from prereq.serve.server.access import LARGEST_BODY, Access, Guard
from prereq.serve.server.responses import SCHEMAS, Problem, answer, returning

_DESCRIPTION = (
    "Learning paths from the live release. Send the header `Authorization: Bearer TOKEN`, with a token that "
    "`prereq serve` prints. An unknown name gets 404, an ambiguous one 400, and a contradiction 409."
)
_STATUSES = {WithheldError: 403, NotFoundError: 404, ConflictError: 409, UnavailableError: 503}


def create_app(guide: Guide, access: Access) -> FastAPI:
    app = FastAPI(
        title="prereq API",
        version="1",
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        responses=returning(Problem, "4XX"),
        exception_handlers={
            UserError: _refuse,
            RequestValidationError: _refuse_invalid,
            ModuleNotFoundError: _refuse_missing,
        },
    )
    app.state.guide, app.state.access = guide, access
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_BODY)  # for a body of no stated length
    app.add_middleware(Guard, access=access)
    for routes in (reading, questions, downloads, health, editing, chat_window, pages):
        app.include_router(routes.router)
    document = app.openapi()
    document["components"]["schemas"] |= SCHEMAS
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}]
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --host or --port."
        ) from None
    # Connections inherit this. Without it a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def create_server(app: FastAPI) -> uvicorn.Server:
    # The other parser refuses an address of over 64 kB, and cannot be made to say why.
    long_addresses: dict[str, Any] = {"http": "h11", "h11_max_incomplete_event_size": LARGEST_BODY}
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=3, **long_addresses)
    )


async def _refuse(_: Request, error: UserError) -> Response:
    return answer(Problem(str(error)), _STATUSES.get(type(error), 400))


async def _refuse_missing(_: Request, error: ModuleNotFoundError) -> Response:
    return answer(Problem(needs_platform(error)), 503)


async def _refuse_invalid(_: Request, error: RequestValidationError) -> Response:
    return answer(Problem("; ".join(map(_in_words, error.errors()[:10]))), 422)


def _in_words(fault: dict[str, Any]) -> str:
    return f"{next(part for part in reversed(fault['loc']) if isinstance(part, str))}: {fault['msg']}"
