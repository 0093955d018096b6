"""Sends requests to an OpenAI-compatible server, within a budget. No proxy or header comes from the environment."""

import os
import re
import threading
import time
from dataclasses import dataclass
from typing import Any

import httpx

from prereq.asking.store import Request
from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model.completions import Completion, UnusableError, body, error_message

_RETRIES, _FIRST_PAUSE, _LONGEST_PAUSE = 4, 1.0, 60.0  # seconds
_BUSY = (408, 409, 429)
_GATEWAY_TIMEOUTS = (504, 524)
# Providers know one name or the other for the longest reply, and some refuse a large value under either.
_CAP_FIELDS = ("max_tokens", "max_completion_tokens")
_TOO_LONG = re.compile(
    r"context.{0,30}(length|size|window|limit|exceed|small)|exceed.{0,40}context|too (long|large|many tokens)"
    r"|(input|prompt) token",
    re.IGNORECASE,
)


class StopError(Exception):
    """Nothing more is to be asked in this run. Says why."""


class TooLongError(UnusableError):
    """The request and its reply do not fit the server's context."""


class TimedOutError(UnusableError):
    """No reply came, though the server may have written one, and billed it."""


@dataclass
class Budget:
    """Tokens are set aside before a request is sent, and what its reply did not use is given back."""

    total: int
    spent: int = 0

    def __post_init__(self) -> None:
        self._awaited, self._changed = 0, threading.Condition()

    def reserve(self, least: int, most: int) -> int:
        with self._changed:
            self._changed.wait_for(lambda: not self._awaited or self.spent + most <= self.total)
            if self.spent + least > self.total:
                raise StopError(f"The budget of {self.total:,} tokens (language_model.max_tokens) is spent.")
            reserved = min(most, self.total - self.spent)
            self.spent, self._awaited = self.spent + reserved, self._awaited + 1
            return reserved

    def settle(self, reserved: int, used: int) -> None:
        with self._changed:
            self.spent, self._awaited = self.spent - reserved + used, self._awaited - 1
            self._changed.notify_all()


class Connection:
    def __init__(self, settings: LanguageModelSettings, budget: Budget) -> None:
        self._settings, self._budget = settings, budget
        self._deadline = time.monotonic() + 60 * settings.max_minutes
        self._key = os.environ.get(settings.key_variable, "").strip()
        self._cap_field: str | None = _CAP_FIELDS[0]
        caps = [cap for field in _CAP_FIELDS if isinstance(cap := settings.options.get(field), int)]
        self._own_cap = max(caps, default=None)
        self._copies = copies if isinstance(copies := settings.options.get("n"), int) and copies > 1 else 1

    def complete(self, request: Request, context_tokens: int) -> Completion:
        """The reply may take all the context that the request leaves, since reasoning counts against it."""
        tries = 0
        while True:
            if time.monotonic() > self._deadline:
                raise StopError(f"It has had its {self._settings.max_minutes:g} minutes (language_model.max_minutes).")
            field, pause = self._cap_field, _FIRST_PAUSE * 2**tries
            try:
                response = self._post(request, context_tokens, field)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                fault = self._without_key(f"{type(error).__name__}: {error}")
            else:
                if response.is_success:
                    return Completion.of(_json(response))
                fault = self._without_key(f"{response.status_code}: {error_message(_json(response))}")
                if response.status_code < 500 and response.status_code not in _BUSY:
                    self._mend(response.status_code, fault, field)
                    continue
                if re.fullmatch(r"\d+(\.\d+)?", wait := response.headers.get("retry-after", "")):
                    pause = float(wait)
            if (tries := tries + 1) > _RETRIES:
                raise StopError(f"The server failed. {fault[:400]}")
            time.sleep(min(pause, _LONGEST_PAUSE))

    def _post(self, request: Request, context_tokens: int, cap_field: str | None) -> httpx.Response:
        settings, options = self._settings, len(str(self._settings.options)) // 3
        cap = self._own_cap or max(context_tokens - request.tokens_in, request.tokens_out)
        least = cap if self._own_cap or not cap_field else min(cap, 2 * request.tokens_out)
        tokens_in = request.tokens_in + options
        reserved = used = self._budget.reserve(tokens_in + self._copies * least, tokens_in + self._copies * cap)
        fields = {cap_field: (reserved - tokens_in) // self._copies} if cap_field and not self._own_cap else {}
        try:
            # A proxy in the environment is meant for others, and would see the key and the material.
            with httpx.Client(trust_env=False, proxy=settings.proxy, verify=httpx.create_ssl_context()) as client:
                response = client.post(
                    f"{str(settings.url).rstrip('/')}/chat/completions",
                    json=body(request, settings) | fields,
                    headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                    timeout=settings.timeout_seconds,
                )
            if response.is_success:
                completion = Completion.of(_json(response))
                used = completion.total_tokens or min(reserved, tokens_in + len(response.content) // 3)
            elif response.status_code not in _GATEWAY_TIMEOUTS:
                used = 0
            return response
        except httpx.ReadTimeout:
            raise TimedOutError(
                f"No reply came in {settings.timeout_seconds:g} seconds (language_model.timeout_seconds)."
            ) from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.LocalProtocolError):
            used = 0
            raise
        finally:
            self._budget.settle(reserved, used)

    def _mend(self, status: int, fault: str, cap_field: str | None) -> None:
        """Returns if the refused request is worth sending again."""
        names_cap = cap_field and not self._own_cap and re.search("max.(completion.|output.)?tokens", fault.lower())
        is_about_context = "context" in fault.lower() or not names_cap
        if status == 413 or (status in (400, 422) and _TOO_LONG.search(fault) and is_about_context):
            raise TooLongError(f"The server refused a request as too long. {fault[:400]}")
        if not (status in (400, 422) and names_cap):
            raise StopError(f"The server refused the request. {fault[:400]}")
        self._cap_field = _CAP_FIELDS[1] if cap_field == _CAP_FIELDS[0] and _CAP_FIELDS[1] in fault else None

    def _without_key(self, text: str) -> str:
        """Servers repeat a key that they refuse."""
        return text.replace(self._key, "[key]") if self._key else text


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        return response.text
