"""What the two steps that ask a language model share. Whatever goes unanswered waits for the next run."""

import logging
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.core.cache import fingerprint
from prereq.core.files import write_text
from prereq.steps.collection import Collection
from prereq.steps.run import Run

if TYPE_CHECKING:
    from prereq.learn.language_model.client import Client
    from prereq.learn.language_model.questions import Question
    from prereq.learn.language_model.store import Store

_UNANSWERED = "unanswered.txt"

log = logging.getLogger(__name__)


class Consultation:
    """One task's questions. The answers are loaded, and the server is called, only if a collection needs them."""

    def __init__(self, run: Run, result: str) -> None:
        self._run, self._result, self._settings = run, result, run.settings.language_model
        self._client: Client | None = None

    def key(self, collection: Collection) -> object:
        """What a result depends on, apart from the tables that its questions come from."""
        if not self._settings.model:
            return None
        return [self._settings, self._replies, self._left_open(collection).exists() and self._run.id]

    def ask(self, collection: Collection, questions: list["Question"], out: Path) -> "Store":
        from prereq.learn.language_model.client import Client  # slow to import

        spent, why = self._run.folder / "tokens", "`prereq ask --write FILE` writes them as a batch file."
        if (new := self._store.unanswered(questions)) and self._settings.url:
            log.info("%s: asking %s %d questions", collection.name, self._settings.model, len(new))
            # The budget is the run's, so it is handed from task to task.
            self._client = self._client or Client(self._settings, int(spent.read_text()) if spent.exists() else 0)
            try:
                self._client.ask(new, self._store)
            finally:
                write_text(spent, str(self._client.spent))
            why = self._client.stopped or "Its replies to them were of no use."
        if left := self._store.unanswered(new):
            message = f"{len(left):,} questions to the language model are unanswered. {why}"
            log.warning("Warning: %s: %s", collection.name, message)
            (out / _UNANSWERED).write_text(message, encoding="utf-8")
            write_text(self._left_open(collection), "")
        else:
            self._left_open(collection).unlink(missing_ok=True)
        return self._store

    def _left_open(self, collection: Collection) -> Path:
        """While this file is there, no other run's result is reused."""
        return self._run.home.cache / "open-questions" / fingerprint(self._result, collection.name)

    @cached_property
    def _replies(self) -> list[str]:
        return sorted(file.stem for file in self._run.home.answers.glob("*.json"))

    @cached_property
    def _store(self) -> "Store":
        from prereq.learn.language_model.store import Store

        return Store(self._run.home.answers, str(self._settings.model))


def unanswered(collection: Collection) -> str | None:
    notes = (collection.results[result] / _UNANSWERED for result in ("answers.concepts", "answers.prerequisites"))
    return next((note.read_text(encoding="utf-8") for note in notes if note.exists()), None)
