"""Writes requests in OpenAI's batch format, and reads the results back."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from prereq.asking.course import Course
from prereq.asking.store import Reply, Request, Store
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model.completions import Completion, UnusableError, body, error_message

MAX_BYTES = 1 << 30


def write(requests: Iterable[Request], settings: LanguageModelSettings, file: Path) -> None:
    lines = (
        {"custom_id": request.code, "method": "POST", "url": "/v1/chat/completions", "body": body(request, settings)}
        for request in requests
    )
    write_text(file, "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))


def read(file: Path, store: Store, model: str, course_of: Callable[[str], Course]) -> tuple[list[Reply], list[str]]:
    """The replies that were kept, and what is wrong with each of the other lines."""
    if file.stat().st_size > MAX_BYTES:
        raise UserError(f"{file} is over the limit of {MAX_BYTES >> 30} GiB for batch results.")
    course_of, replies, faults = cache(course_of), [], []
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    request, completion = _result(line, store, model)
                    replies.append(completion.reply_to(request, course_of(request.collection)))
                    store.keep(replies[-1])
            except (UnusableError, UserError) as error:
                faults.append(f"Line {number}: {error}")
    return replies, faults


def _result(line: bytes, store: Store, model: str) -> tuple[Request, Completion]:
    try:
        result = json.loads(line)
        request, response = store.requests.get(str(result["custom_id"])), result.get("response") or {}
        status, completion = response.get("status_code") or 200, response.get("body")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnusableError(
            "It is cut short, or is not a batch result: JSON with `custom_id` and `response`."
        ) from None
    if fault := result.get("error") or (status != 200 and (completion or f"status {status}")):
        raise UnusableError(f"The service refused the request: {error_message(fault)[:400]}")
    if not response:
        raise UnusableError("It has no `response`. Is this the file of requests, and not that of results?")
    if not request:
        raise UnusableError("It answers no request that this version of prereq wrote in this home.")
    if request.model != model:
        raise UnusableError(f"It answers a request for {request.model}, and language_model.model is {model}.")
    return request, Completion.of(completion)
