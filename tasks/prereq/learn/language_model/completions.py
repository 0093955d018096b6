"""The body of a chat request, and what comes back, which may be anything."""

import json
import re
from dataclasses import dataclass
from typing import Any

from prereq.asking import trust
from prereq.asking.course import Course
from prereq.asking.form import read_blocks
from prereq.asking.intake import reply_to
from prereq.asking.store import Reply, Request
from prereq.core.settings.language_model import LanguageModelSettings

_PIECE = re.compile(r"\w+|[^\w\s]+")  # hardly any tokenizer makes fewer tokens than a text has of these
_WINDOW, _SLACK = 1024, 8  # a server's context is a multiple of the first, give or take the second


def body(request: Request, settings: LanguageModelSettings) -> dict[str, Any]:
    """Only the two fields that every provider knows, and the user's own."""
    return {"model": settings.model, "messages": [{"role": "user", "content": request.text}]} | settings.options


def error_message(value: Any) -> str:
    """A server's own words, wherever it has put them."""
    while isinstance(value, dict) and (inner := value.get("error") or value.get("message") or value.get("detail")):
        value = inner
    return " ".join((value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)).split())


class UnusableError(Exception):
    """Says why, in words for the user."""


class CutPromptError(UnusableError):
    """The server dropped the front of the request, and answered all the same, as Ollama does."""


@dataclass(frozen=True)
class Completion:
    text: str
    finish_reason: object
    prompt_tokens: int | None
    total_tokens: int | None

    @classmethod
    def of(cls, value: Any) -> "Completion":
        content = _at(value, "choices", 0, "message", "content")
        if isinstance(content, list):  # of parts, among which is the reasoning
            content = "".join(str(_at(part, "text")) for part in content if _at(part, "type") == "text")
        used = [_at(value, "usage", f"{part}_tokens") for part in ("prompt", "completion", "total")]
        prompt, written, total = (count if isinstance(count, int) and count > 0 else None for count in used)
        text = content.encode(errors="replace").decode() if isinstance(content, str) else ""
        total = total or (prompt and written and prompt + written)
        return cls(text, _at(value, "choices", 0, "finish_reason"), prompt, total)

    def reply_to(self, request: Request, course: Course) -> Reply:
        blocks = read_blocks(self.text)
        if self._saw_only_a_part(request, any(block.code == request.code for block in blocks)):
            raise CutPromptError(
                f"The server read only {self.prompt_tokens:,} of a request's {request.tokens_in:,} or so tokens. "
                "Give it a larger context (OLLAMA_CONTEXT_LENGTH, for Ollama), or lower language_model.context_tokens."
            )
        reply = reply_to(request, blocks[-1], self.finish_reason == "stop") if blocks else None
        if reply and (reply.entries or reply.covered):
            reply.checks = trust.count(course, reply)
            return reply
        fault = f"Its reply does not keep the form. It begins: {' '.join(self.text[:120].split())!r}."
        if self.finish_reason == "length":
            fault += " It ran out of tokens. If that is because it reasons first, raise language_model.context_tokens."
        raise UnusableError(fault)

    def _saw_only_a_part(self, request: Request, has_code: bool) -> bool:
        """Each sign has innocent causes, such as a server that does not count what it had cached. Two do not."""
        if not self.prompt_tokens:
            return False
        is_short = self.prompt_tokens < 0.8 * len(_PIECE.findall(request.text))
        fills_window = self.prompt_tokens >= _WINDOW - _SLACK and (self.prompt_tokens + _SLACK) % _WINDOW <= 2 * _SLACK
        return (not has_code) + is_short + fills_window >= 2


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
