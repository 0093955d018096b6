"""Pins a failure on its collection or file, so that the others go on and later tasks leave it out."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from prereq.core.cache import fingerprint
from prereq.core.errors import UnavailableError, UserError

STOPPED = "A task was stopped before it finished. It may have run out of memory or time: see its log."

log = logging.getLogger(__name__)


class Failure(BaseModel):
    subject: str  # a collection's name, or a file's path in the home
    task: str
    reason: str
    is_transient: bool  # whether a retry may succeed

    def __str__(self) -> str:
        return f"{self.subject}: {self.reason}"


@dataclass(frozen=True)
class Failures:
    """A run's failures, as one task sees them. Each is a file, since tasks share nothing but the home."""

    folder: Path
    task: str

    @contextmanager
    def attempt(self, *subjects: str) -> Iterator[None]:
        """Record an error against the subjects instead of raising it. Should the process die, they are STOPPED."""
        self._record(subjects, STOPPED, is_transient=True)
        try:
            yield
        except Exception as error:
            is_expected = isinstance(error, UserError | OSError)
            if not is_expected:
                log.exception("Unexpected error in %s", ", ".join(subjects))
            reason = str(error) if is_expected else f"{type(error).__name__}: {error}"
            self._record(subjects, reason, isinstance(error, UnavailableError) or not isinstance(error, UserError))
        else:
            self.forget(*subjects)

    def reason(self, subject: str) -> str | None:
        file = self._file(subject)
        return Failure.model_validate_json(file.read_bytes()).reason if file.exists() else None

    def all(self) -> list[Failure]:
        found = []
        for file in self.folder.glob("*.json"):
            with suppress(FileNotFoundError):  # another task's attempt has just succeeded
                found.append(Failure.model_validate_json(file.read_bytes()))
        return sorted(found, key=str)

    def of_this_task(self) -> list[Failure]:
        return [failure for failure in self.all() if failure.task == self.task]

    def forget(self, *subjects: str) -> None:
        for subject in subjects:
            self._file(subject).unlink(missing_ok=True)

    def _record(self, subjects: tuple[str, ...], reason: str, is_transient: bool) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for subject in subjects:
            failure = Failure(subject=subject, task=self.task, reason=reason, is_transient=is_transient)
            # Not `write_text`: this need not survive a power cut, and there may be one for each of 10,000 files.
            draft = self._file(subject).with_suffix(".draft")
            draft.write_text(failure.model_dump_json(), encoding="utf-8")
            draft.replace(self._file(subject))

    def _file(self, subject: str) -> Path:
        return self.folder / f"{fingerprint(subject)}.json"
