"""Puts many questions into one chat request, so that they share its instruction and its options."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model.questions import KINDS, Answer, Question
from prereq.text.names import NameIndex

_BYTES_PER_TOKEN = 3.6  # a little under the usual tokenizers' figure for English, so that estimates err high
_OVERHEAD = 400  # tokens, for the instruction and the schema
_MOST_OPTIONS = 400


@dataclass(frozen=True)
class Request:
    questions: Sequence[Question]  # of one kind

    @cached_property
    def offered(self) -> list[str]:
        return sorted({option for question in self.questions for option in question.options})

    @property
    def tokens_in(self) -> int:
        return _OVERHEAD + _tokens(self._message)

    @property
    def tokens_out(self) -> int:
        return sum(question.kind.tokens for question in self.questions)

    def body(self, settings: LanguageModelSettings) -> dict[str, Any]:
        kind = self.questions[0].kind
        schema = {
            "type": "object",
            "properties": {
                "answers": {"type": "array", "items": kind.model_json_schema(), "maxItems": len(self.questions)}
            },
            "required": ["answers"],
            "additionalProperties": False,
        }
        return {
            "model": settings.model,
            "messages": [
                {
                    "role": "system",
                    "content": f"{kind.instruction} Reply in JSON, with one of `answers` for each item.",
                },
                {"role": "user", "content": self._message},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answers", "strict": True, "schema": schema},
            },
            "max_completion_tokens": self.most_tokens_out(settings),
        } | settings.options

    def most_tokens_out(self, settings: LanguageModelSettings) -> int:
        """There is room for a model that reasons first, and an end for one that rambles."""
        return max(self.tokens_out, min(settings.context_tokens - self.tokens_in, 4 * self.tokens_out + 200))

    def read(self, completion: Any) -> dict[Question, Answer]:
        """The usable answers in a chat completion, which may be anything."""
        try:
            content = completion["choices"][0]["message"]["content"]
            # Servers that do not enforce the schema let a model put a code fence round its reply.
            answers = list(json.loads(content[content.index("{") : content.rindex("}") + 1])["answers"])
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            return {}
        asked = {question.item: question for question in self.questions}
        items, offered, usable = NameIndex(asked), NameIndex(self.offered), {}
        for given in answers:
            try:
                answer = self.questions[0].kind.model_validate(given)
            except ValidationError:
                continue
            if (item := items.find(answer.item)) and (checked := answer.checked(asked[item], offered)):
                usable[asked[item]] = checked.model_copy(update={"item": item})
        return usable

    def dump(self) -> str:
        return json.dumps([asdict(question) | {"kind": question.kind.__name__} for question in self.questions])

    @classmethod
    def load(cls, text: str) -> "Request":
        rows = json.loads(text)
        return cls([Question(**row | {"kind": KINDS[row["kind"]], "options": tuple(row["options"])}) for row in rows])

    @cached_property
    def _message(self) -> str:
        items = [{"item": one.item} | ({"text": one.text} if one.text else {}) for one in self.questions]
        options = {"options": self.offered} if self.offered else {}
        return json.dumps(options | {"items": items}, ensure_ascii=False, separators=(",", ":"))


def pack(questions: Iterable[Question], settings: LanguageModelSettings) -> Iterator[Request]:
    """Neighbours share a request while it fits, so give related questions together."""
    batch: list[Question] = []
    for question in questions:
        wider = Request([*batch, question])
        is_full = len(batch) >= question.kind.most or len(wider.offered) > _MOST_OPTIONS
        is_full |= wider.tokens_in + 2 * wider.tokens_out > settings.context_tokens
        if batch and (is_full or question.kind is not batch[0].kind):
            yield Request(batch)
            batch = []
        batch.append(question)
    if batch:
        yield Request(batch)


def _tokens(text: str) -> int:
    return round(len(text.encode()) / _BYTES_PER_TOKEN)
