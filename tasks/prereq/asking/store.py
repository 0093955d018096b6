"""The home's `answers/`: a JSON file for each reply, and one for each request that waits for its reply."""

import re
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct

from prereq.asking.form import Entry
from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.schema.migration.answers import converted

if TYPE_CHECKING:
    from prereq.asking.course import Course

Record = TypeVar("Record")

CHAT = "chat"  # stands for the model of a pasted reply


class Request(Struct):
    model: str
    collection: str
    text: str
    code: str  # which its reply repeats
    units: dict[str, list[str]]  # the terms that were shown, by the key of their unit
    later: list[str]  # concepts that have their lists, to which a reply may only add
    is_listed: bool
    tokens_in: int
    tokens_out: int


class Reply(Struct):
    model: str
    collection: str
    entries: list[Entry]
    covered: list[str] = []  # the keys of the units that it answers
    shown: list[str] = []  # the terms on which it has passed judgment, by keeping them or not
    extras: list[Entry] = []  # more prerequisites for concepts that other replies wrote
    stray_lines: int = 0
    checks: dict[str, tuple[int, int]] = {}  # see `trust`
    code: str | None = None  # of the request, if this is a whole reply to it. It then replaces an earlier one


class Outcome(Struct):
    """Of a run's asking about one collection."""

    replies: str  # their digest
    warning: str | None

    def write(self, folder: Path) -> None:
        _write(folder / "outcome.json", self)

    @classmethod
    def read(cls, folder: Path) -> "Outcome":
        return _read(folder / "outcome.json", cls)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def digest(self, collection: str | None = None) -> str:
        """Changes when a reply comes or goes: any, or one that was kept for this collection."""
        files = [file for file in self.folder.glob("replies/*/*.json") if collection in (None, file.parent.name)]
        names = sorted(file.name for file in [*files, *self.folder.glob("*.json")])
        return fingerprint(names) if names else ""

    def replies(self, course: "Course") -> list[Reply]:
        """The latest first. They follow their sections, so a collection can be renamed or copied."""
        keys, latest = {unit.key for unit in course.units} if self._replies else set(), dict[object, Reply]()
        for number, reply in enumerate(self._replies):
            if _is_about(reply, course, keys):
                latest.setdefault(reply.code or number, reply)
        old = converted(self.folder, course.name, course.terms, course.named)
        return [*latest.values(), *(msgspec.convert(reply, Reply) for reply in old)]

    def keep(self, reply: Reply) -> None:
        rivals = [each for each in self._replies if each.code == reply.code]
        if reply not in (rivals[:1] if reply.code else rivals):
            self._replies.insert(0, reply)
            name = f"{time.time_ns()}-{re.sub('[^A-Za-z0-9]+', '-', reply.model)[:60]}.json"
            _write(self.folder / "replies" / reply.collection / name, reply)

    def remember(self, request: Request) -> None:
        """A reply is read against what its request showed."""
        _write(self.folder / "asked" / f"{request.code}.json", request)

    @cached_property
    def requests(self) -> dict[str, Request]:
        """By code, the latest first."""
        files = sorted(self.folder.glob("asked/[!.]*.json"), key=lambda file: -file.stat().st_mtime_ns)
        return {file.stem: _read(file, Request) for file in files}

    @cached_property
    def _replies(self) -> list[Reply]:
        files = sorted(self.folder.glob("replies/*/[!.]*.json"), key=lambda file: file.name, reverse=True)
        return [_read(file, Reply) for file in files]


def _is_about(reply: Reply, course: "Course", keys: set[str]) -> bool:
    """Not once its book has been replaced by another, which may happen to use some of the same words."""
    shared = len(keys.intersection(reply.covered))
    if reply.collection != course.name:
        return 2 * shared > len(reply.covered)
    return bool(shared) or 4 * sum(bool(course.term(entry.name)) for entry in reply.entries) >= len(reply.entries)


def _write(file: Path, record: Struct) -> None:
    write_text(file, msgspec.json.format(msgspec.json.encode(record).decode(), indent=1))


def _read(file: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{file} is damaged. Restore it, or delete it to have its questions asked again.") from error
