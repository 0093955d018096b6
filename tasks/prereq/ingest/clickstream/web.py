"""Manners for Wikimedia's servers: say who is asking, and wait when told to."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TypeVar

import httpx

from prereq.core.errors import UserError

ATTEMPTS = 6
MAX_WAIT_SECONDS = 300

log = logging.getLogger(__name__)
T = TypeVar("T")


class BusyError(UserError):
    """The server asked for a longer pause than is worth holding a process for."""

    def __init__(self, url: str, seconds: float) -> None:
        super().__init__(f"{url} asks not to be tried again for {seconds:.0f} seconds.")
        self.seconds = seconds


def client() -> httpx.Client:
    agent = f"prereq-platform/{version('prereq-platform')} (learns prerequisites from the clickstream) python-httpx"
    return httpx.Client(headers={"User-Agent": agent}, timeout=60, follow_redirects=True)


def patiently(url: str, request: Callable[[], T]) -> T:
    """Repeat `request` after a broken connection or a passing server error."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return request()
        except httpx.HTTPStatusError as error:
            problem, asked = f"HTTP {error.response.status_code}", _retry_after(error.response)
            if error.response.status_code != httpx.codes.TOO_MANY_REQUESTS and not error.response.is_server_error:
                break
        except httpx.RequestError as error:
            problem, asked = str(error) or type(error).__name__, None
        if asked is not None and asked > MAX_WAIT_SECONDS:
            raise BusyError(url, asked)
        if attempt < ATTEMPTS:
            pause = 2 ** (attempt - 1) if asked is None else asked
            log.warning("%s: %s. Trying again in %.0f s.", url, problem, pause)
            time.sleep(pause)
    raise UserError(f"Could not get {url}: {problem}")


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
