"""Asks an OpenAI-compatible server, and keeps each answer as it comes. No fault of the server is an error here."""

import logging
import os
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

import openai

from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model.questions import Question
from prereq.learn.language_model.requests import Request, pack
from prereq.learn.language_model.store import Store

_RETRIES = 4  # by the library, which backs off and heeds Retry-After
_MOST_USELESS = 24  # replies in a row. Halving a full request down to single questions takes fewer
_TOO_LONG = (400, 413, 422)  # what servers answer when a request does not fit their context

log = logging.getLogger(__name__)


class Client:
    """One for each task. Once the server, the budget or the time has `stopped` it, it asks nothing more."""

    def __init__(self, settings: LanguageModelSettings, spent: int = 0) -> None:
        self.spent = spent  # tokens
        self.stopped: str | None = None
        self._settings, self._useless = settings, 0
        self._deadline = time.monotonic() + 60 * settings.max_minutes
        self._key = os.environ.get(settings.key_variable, "").strip()
        # With no key of ours the library would send OPENAI_API_KEY, which is for another server.
        self._api = openai.OpenAI(
            base_url=settings.url, api_key=self._key or "none", max_retries=_RETRIES, timeout=settings.timeout_seconds
        )

    def ask(self, questions: list[Question], store: Store) -> None:
        if self._useless >= _MOST_USELESS:  # another collection's questions get a chance of their own
            self.stopped = None
        self._useless = 0
        waiting = deque(pack(questions, self._settings))
        sent: dict[Future[Any], Request] = {}
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            while sent or (waiting and not self.stopped):
                while (
                    waiting and len(sent) < self._settings.concurrency and self._may_send(waiting[0], [*sent.values()])
                ):
                    request = waiting.popleft()
                    sent[pool.submit(self._send, request)] = request
                for done in wait(sent, return_when=FIRST_COMPLETED).done:
                    waiting.extendleft(self._receive(sent.pop(done), done, store))

    def _may_send(self, request: Request, sent: list[Request]) -> bool:
        """The budget holds even if every reply that is awaited is as long as it may be."""
        most = sum(one.tokens_in + one.most_tokens_out(self._settings) for one in [request, *sent])
        if self.spent + most > self._settings.max_tokens:
            if not sent:
                self.stopped = (
                    f"The budget of {self._settings.max_tokens:,} tokens (language_model.max_tokens) is spent."
                )
            return False
        if time.monotonic() > self._deadline:
            self.stopped = f"It has had its {self._settings.max_minutes:g} minutes (language_model.max_minutes)."
        return not self.stopped

    def _send(self, request: Request) -> Any:
        return self._api.post("/chat/completions", body=request.body(self._settings), cast_to=object)

    def _receive(self, request: Request, reply: Future[Any], store: Store) -> list[Request]:
        """What is still to ask: the questions that got no usable answer, in halves."""
        answers, fault = {}, "It was cut off, malformed or named nothing that was offered."
        try:
            completion = reply.result()
        except Exception as error:  # a broken proxy can make the library raise more than its own errors
            fault = self._without_key(f"{type(error).__name__}: {error}")[:300]
            if getattr(error, "status_code", None) not in _TOO_LONG:
                self.stopped = f"The server failed. {fault}"
                return []
            if len(request.questions) > 1:
                return _halves(request.questions)
        else:
            self.spent += _usage(completion) or request.tokens_in + request.tokens_out
            store.keep(request, answers := request.read(completion))
        self._useless = 0 if answers else self._useless + 1
        if self._useless >= _MOST_USELESS:
            self.stopped = f"{self._useless} replies in a row were of no use. The last: {fault}"
        left = [question for question in request.questions if question not in answers]
        return _halves(left) if len(request.questions) > 1 else []

    def _without_key(self, text: str) -> str:
        """Servers repeat a key that they refuse."""
        return text.replace(self._key, "[key]") if self._key else text


def _halves(questions: Sequence[Question]) -> list[Request]:
    middle = len(questions) // 2
    return [Request(half) for half in (questions[middle:], questions[:middle]) if half]


def _usage(completion: Any) -> int | None:
    try:
        return max(0, int(completion["usage"]["total_tokens"]))
    except (LookupError, TypeError, ValueError):
        return None
