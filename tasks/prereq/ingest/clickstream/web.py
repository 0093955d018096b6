"""An HTTP client for Wikimedia: its User-Agent, and retries that honour Retry-After."""

import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, TypeVar

import httpx

from prereq.core.errors import UnavailableError, UserError

ATTEMPTS = 6
MAX_WAIT_SECONDS = 300
_PASSING_STATUSES = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)
# MediaWiki sends errors with HTTP 200, and these codes mean that a later try may work.
_PASSING_API_ERROR = re.compile("maxlag|ratelimited|readonly|internal_api_error|busy|backend|timeout|concurrency")

log = logging.getLogger(__name__)
T = TypeVar("T")


class BusyError(UnavailableError):
    """The server asked for a longer pause than is worth holding a process for."""

    def __init__(self, url: str, seconds: float) -> None:
        super().__init__(f"{url} asks not to be tried again for {seconds:.0f} seconds.")
        self.seconds = seconds


def client(contact: str | None) -> httpx.Client:
    about = contact or "learns prerequisites from the clickstream"
    agent = f"prereq-platform/{version('prereq-platform')} ({about}) python-httpx/{httpx.__version__}"
    return httpx.Client(headers={"User-Agent": agent}, timeout=60, follow_redirects=True)


def api_answer(response: httpx.Response) -> dict[str, Any]:
    """The body of a MediaWiki API response. Raises what `with_retries` repeats, if the error may pass."""
    url = response.raise_for_status().url.copy_with(query=None)
    try:
        answer = response.json()
    except ValueError as error:
        raise UserError(f"{url} did not answer in JSON. Check clickstream.search_url.") from error
    if "error" not in answer:
        return answer
    if _PASSING_API_ERROR.search(code := answer["error"].get("code", "")):
        raise httpx.HTTPStatusError(code, request=response.request, response=response)
    raise UserError(f"{url} refused a search: {answer['error']}")


def with_retries(url: str, request: Callable[[], T]) -> T:
    """Repeat `request` after a broken connection or a passing server error."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return request()
        except httpx.HTTPStatusError as error:
            response = error.response
            problem = str(error) if response.is_success else f"HTTP {response.status_code}"
            asked = _retry_after(response)
            if response.is_client_error and response.status_code not in _PASSING_STATUSES:
                raise UserError(f"Could not get {url}: {problem}") from None
        except httpx.RequestError as error:
            problem, asked = str(error) or type(error).__name__, None
        if asked is not None and asked > MAX_WAIT_SECONDS:
            raise BusyError(url, asked)
        if attempt < ATTEMPTS:
            pause = 2 ** (attempt - 1) if asked is None else asked
            log.warning("%s: %s. Trying again in %.0f s.", url, problem, pause)
            time.sleep(pause)
    raise UnavailableError(f"Could not get {url}: {problem}")


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
