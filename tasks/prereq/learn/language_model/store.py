"""Keeps a language model's answers by the content of their questions: a JSON file for each reply."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.learn.language_model.questions import Answer, Question
from prereq.learn.language_model.requests import Request


class Store:
    def __init__(self, folder: Path, model: str) -> None:
        self.folder, self.model = folder, model
        self._kept: dict[str, list[tuple[frozenset[str], dict[str, Any]]]] = defaultdict(list)
        for file in sorted(folder.glob("*.json")):
            try:
                self._add(json.loads(file.read_bytes()))
            except (ValueError, LookupError, TypeError) as error:
                raise UserError(
                    f"{file} is damaged. Restore it, or delete it to have its questions asked again."
                ) from error

    def keep(self, request: Request, answers: dict[Question, Answer]) -> None:
        if answers:
            kept = {question.key(self.model): answer.model_dump() for question, answer in answers.items()}
            reply = {"model": self.model, "offered": request.offered, "answers": kept}
            write_text(self.folder / f"{fingerprint(reply)}.json", json.dumps(reply, indent=1))
            self._add(reply)

    def answers(self, question: Question) -> list[tuple[frozenset[str], Answer]]:
        """Each answer to it, with the names that were offered at the time."""
        kept = self._kept.get(question.key(self.model), [])
        return [(offered, question.kind.model_validate(answer)) for offered, answer in kept]

    def unanswered(self, questions: Iterable[Question]) -> list[Question]:
        def is_answered(question: Question) -> bool:
            kept = self._kept.get(question.key(self.model), [])
            offered = {name for names, _ in kept for name in names.intersection(question.options)}
            return bool(kept) and question.is_covered_by(offered)

        return [question for question in questions if not is_answered(question)]

    def _add(self, reply: dict[str, Any]) -> None:
        offered = frozenset(reply["offered"])
        for key, answer in reply["answers"].items():
            self._kept[key].append((offered, answer))
