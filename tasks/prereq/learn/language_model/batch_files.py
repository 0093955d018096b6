"""Writes requests in OpenAI's batch format, and reads the results back."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model.requests import Request
from prereq.learn.language_model.store import Store

MAX_BYTES = 1 << 30


def write(requests: Iterable[Request], settings: LanguageModelSettings, store: Store, file: Path) -> None:
    """Each request is remembered, since its result is checked against what it offered."""
    lines = {}
    for request in requests:
        name = fingerprint(store.model, request.dump())
        write_text(store.folder / "requests" / f"{name}.json", request.dump())
        line = {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": request.body(settings)}
        lines[name] = json.dumps(line, ensure_ascii=False) + "\n"
    write_text(file, "".join(lines.values()))


def read(file: Path, store: Store) -> tuple[int, int]:
    """How many questions were answered, and how many were not. Nothing is kept from a file that is not results."""
    if file.stat().st_size > MAX_BYTES:
        raise UserError(f"{file} is over the limit of {MAX_BYTES >> 30} GiB for batch results.")
    with file.open("rb") as lines:
        results = [
            _result(line, f"{file}: line {number}", store) for number, line in enumerate(lines, 1) if line.strip()
        ]
    answered = asked = 0
    for request, completion in results:
        store.keep(request, answers := request.read(completion))
        answered, asked = answered + len(answers), asked + len(request.questions)
    return answered, asked - answered


def _result(line: bytes, place: str, store: Store) -> tuple[Request, object]:
    try:
        result = json.loads(line)
        name, completion = str(result["custom_id"]), (result["response"] or {}).get("body")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(f"{place} is not a batch result: JSON with `custom_id` and `response`.") from None
    file = store.folder / "requests" / f"{name}.json"
    if not re.fullmatch("[0-9a-f]{24}", name) or not file.exists():
        raise UserError(f"{place} answers no request that was written in this home.")
    request = Request.load(file.read_text(encoding="utf-8"))
    if name != fingerprint(store.model, request.dump()):
        raise UserError(f"{place} answers a request for another model than language_model.model, {store.model}.")
    return request, completion
