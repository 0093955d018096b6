"""Who may read and who may edit.

Editing needs the token in a header, which no other site's page can make a browser send. The cookie, which lets a
browser open lessons, holds only the token for reading.
"""

import hashlib
import hmac
import ipaddress
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from prereq.core.errors import UserError
from prereq.core.home import Home

TOKEN_FILE = ".serve-token"
_SHORTEST_TOKEN = 16
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")


def home_token(home: Home) -> str:
    """Made once and kept, so that teachers stay signed in when the server restarts."""
    file = home.root / TOKEN_FILE
    try:
        with suppress(FileExistsError), open(file, "x", opener=partial(os.open, mode=0o600)) as stream:
            stream.write(secrets.token_urlsafe(24))
        return file.read_text().strip()
    except OSError as error:
        raise UserError(f"Cannot use {file} ({error.strerror}). Put a token of your own in PREREQ_TOKEN.") from error


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Access:
    token: str
    is_local: bool  # the server listens on loopback only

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
    def cookie(self) -> str:
        """Its name differs between homes, as servers on one machine share their cookies."""
        return f"prereq-{hashlib.sha256(self.read_token.encode()).hexdigest()[:8]}"

    def may_edit(self, request: HTTPConnection) -> bool:
        return _same(_bearer(request), self.token)

    def has_token(self, request: HTTPConnection) -> bool:
        return self.may_edit(request) or _same(_bearer(request), self.read_token)

    def may_read(self, request: HTTPConnection) -> bool:
        if self.is_local and _is_from_this_machine(request):
            return True
        return self.has_token(request) or _same(request.cookies.get(self.cookie, ""), self.read_token)


class Guard:
    """Refuses a request before its body is read. A new route is closed until it is opened here."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        path = request.scope["path"]
        if request.scope["method"] in ("GET", "HEAD"):
            # The page holds no data, and is where a reader signs in.
            return (
                None if path == "/" or self._access.may_read(request) else unauthorised("Reading here needs a token.")
            )
        if _is_from_another_site(request):
            return JSONResponse({"detail": "Another site's page may not change anything here."}, 403)
        if path == "/api/session" or self._access.may_edit(request):
            return None
        return unauthorised("Editing needs the token that `prereq serve` prints. Sign in with it.")


def unauthorised(detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer", "Cache-Control": "no-store"})


def _bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(), token.encode())


def _is_from_this_machine(request: HTTPConnection) -> bool:
    """Not so through a proxy, nor where another site has pointed its own name at this machine."""
    host = request.headers.get("host", "")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return is_loopback(name.lower()) and not any(header in request.headers for header in _PROXY_HEADERS)


def _is_from_another_site(request: HTTPConnection) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
