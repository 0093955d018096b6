"""Has a language model write each collection's graph, or uses the replies that were pasted or read from a batch.

Whatever goes unanswered waits for the next run.
"""

import logging
import time
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.asking.store import Outcome, Store
from prereq.core.files import write_text
from prereq.steps.collection import Collection, contents, passed
from prereq.steps.results import advance
from prereq.steps.run import Run

if TYPE_CHECKING:
    from prereq.asking.course import Course
    from prereq.learn.language_model.client import Client

log = logging.getLogger(__name__)


class _Task:
    """What its collections share. The budget is the run's, so a task that is run again goes on with it."""

    def __init__(self, run: Run) -> None:
        self.store, self._run, self._spent = Store(run.home.answers), run, run.folder / "tokens"

    def ask(self, course: "Course") -> str | None:
        try:
            return self._client.ask(course, self.store)
        finally:
            write_text(self._spent, str(self._client.budget.spent))

    @cached_property
    def _client(self) -> "Client":
        from prereq.learn.language_model.client import Client  # slow to import

        return Client(self._run.settings.language_model, int(self._spent.read_text()) if self._spent.exists() else 0)


def ask_language_model(run: Run) -> None:
    task = _Task(run)
    advance(passed(run, "proposals"), "answers", partial(_key, task), partial(_build, task))


def _key(task: _Task, collection: Collection) -> object:
    settings = collection.run.settings.language_model
    tables = contents(collection.tables("material", "proposals"), "concepts", "resources", "proposals")
    # A server may answer now what it did not before. What it has answered is never asked again.
    return [tables, task.store.digest(), settings, settings.url and time.time_ns()]


def _build(task: _Task, collection: Collection, out: Path) -> None:
    # These are slow to import.
    from prereq.asking.course import Course, write_outline
    from prereq.asking.trust import Answers
    from prereq.learn.language_model.tables import write_tables

    name, material, settings = collection.name, collection.results["material"], collection.run.settings.language_model
    write_outline(name, material, collection.results["proposals"] if collection.tables("proposals") else None, out)
    course = Course.read(name, out, material)
    why = task.ask(course) if settings.url else "`prereq ask --write FILE` writes them for a batch or a chat window."
    answers = Answers(course, task.store, settings.model)
    write_tables(answers.graph, out)
    if warning := answers.warning(why):
        log.warning("Warning: %s: %s", name, warning)
    Outcome(task.store.digest(name), warning).write(out)
