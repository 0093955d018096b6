"""Who may read and who may edit.

Nothing is inferred from where a request seems to come from, since a proxy makes every visitor look local. Editing
needs the token in a header, which no other site's page can make a browser send. The cookie, which lets a browser open
lessons, holds only a token for reading: of everything, or of approved paths.
"""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from prereq.core.errors import UserError
from prereq.core.files import atomic
from prereq.core.home import Home

TOKEN_FILE = ".serve-token"
LARGEST_BODY = 2_000_000  # bytes. The largest edit is far smaller
_SHORTEST_TOKEN = 16
# What --public, --public-lessons and the token for approved paths open. A new route is closed until it is named here.
_QUESTIONS = re.compile(r"/api/collections/[^/]+/(path|plan|assumes|next)")  # a POST to one of these only reads
_PATHS = re.compile(
    r"/(docs|health|openapi\.json|api/collections(/[^/]+/(search|item|contents|why|explorer|evidence))?)?"
    rf"|{_QUESTIONS.pattern}"
)
_LESSONS = re.compile(r"/api/collections/[^/]+/lessons/[^/]+")

Role = Literal["editor", "reader", "approved"]


def home_token(home: Home) -> str:
    """Made once and kept, so that teachers stay signed in when the server restarts."""
    file = home.root / TOKEN_FILE
    try:
        if not (file.exists() and file.read_text().strip()):
            with atomic(file) as draft:
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(24))
        return file.read_text().strip()
    except OSError as error:
        raise UserError(f"Cannot use {file} ({error.strerror}). Put a token of your own in PREREQ_TOKEN.") from error


@dataclass(frozen=True)
class Access:
    token: str
    has_public_paths: bool = False
    has_public_lessons: bool = False
    is_public_limited: bool = False  # to approved paths

    def __post_init__(self) -> None:
        if len(self.token) < _SHORTEST_TOKEN or not all("!" <= character <= "~" for character in self.token):
            raise UserError(
                f"The token, in PREREQ_TOKEN or {TOKEN_FILE}, must be {_SHORTEST_TOKEN} or more ASCII characters, "
                "with no space."
            )

    @cached_property
    def read_token(self) -> str:
        return hmac.new(self.token.encode(), b"read", hashlib.sha256).hexdigest()[:32]

    @cached_property
    def approved_token(self) -> str:
        return hmac.new(self.token.encode(), b"approved", hashlib.sha256).hexdigest()[:32]

    @cached_property
    def cookie(self) -> str:
        """Its name differs between homes, as servers on one machine share their cookies."""
        return f"prereq-{hashlib.sha256(self.read_token.encode()).hexdigest()[:8]}"

    def may_edit(self, request: HTTPConnection) -> bool:
        return _same(_bearer(request), self.token)

    def role(self, request: HTTPConnection) -> Role | None:
        if self.may_edit(request):
            return "editor"
        # A link cannot send a header.
        for given in (_bearer(request), request.query_params.get("token", ""), request.cookies.get(self.cookie, "")):
            if _same(given, self.read_token):
                return "reader"
            if _same(given, self.approved_token):
                return "approved"
        return None

    def has_token(self, request: HTTPConnection) -> bool:
        return any(_same(_bearer(request), token) for token in (self.token, self.read_token, self.approved_token))

    def may_read(self, request: HTTPConnection) -> bool:
        path, role = request.scope["path"], self.role(request)
        return bool(
            role in ("editor", "reader")
            or ((role or self.has_public_paths) and _PATHS.fullmatch(path))
            or (_LESSONS.fullmatch(path) and self.may_open_lessons(request))
        )

    def may_open_lessons(self, request: HTTPConnection) -> bool:
        return self.has_public_lessons or self.role(request) is not None

    def is_limited(self, request: HTTPConnection) -> bool:
        """Whether only approved paths may be shown."""
        role = self.role(request)
        return role == "approved" or (role is None and self.is_public_limited)


class Guard:
    """Refuses a request before its body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        path = request.scope["path"]
        method = request.scope["method"]
        if method in ("GET", "HEAD") or (method == "POST" and _QUESTIONS.fullmatch(path)):
            # The page holds no data, and is where a reader signs in.
            if path != "/" and not self._access.may_read(request):
                return unauthorised("Reading this needs a token, which `prereq serve` prints.")
        elif path != "/api/session":
            if _is_from_another_site(request):
                return _refuse(403, "Another site's page may not change anything here. A proxy must pass on `Host`.")
            if not self._access.may_edit(request):
                return unauthorised("Editing needs the token that `prereq serve` prints. Sign in with it.")
        if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
            return _refuse(413, f"A request may have at most {LARGEST_BODY:,} bytes.")
        return None


def _refuse(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail}, status)


def unauthorised(detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer", "Cache-Control": "no-store"})


def _bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(), token.encode())


def _is_from_another_site(request: HTTPConnection) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
