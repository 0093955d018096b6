"""The format of a corrections sheet, which people type and the editor writes. Each row is one action.

| action  | item                  | to                             |
|---------|-----------------------|--------------------------------|
| drop    | a concept or resource |                                |
| keep    | a concept or resource |                                |
| add     | a new concept's name  |                                |
| rename  | a concept             | its new name                   |
| merge   | a concept             | the concept that absorbs it    |
| pin     | a concept             | a resource that is its lesson  |
| unpin   | a concept             | a resource that is not         |
| confirm | a prerequisite        | its dependent                  |
| deny    | a prerequisite        | its dependent                  |
"""

import csv
import secrets
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from datetime import UTC, datetime
from pathlib import Path

from prereq.core.files import atomic
from prereq.core.formulas import guard, unguard

ITEM_ACTIONS = ("drop", "keep", "add", "rename", "merge")
LESSON_ACTIONS = {"pin": 1, "unpin": 0}
EDGE_ACTIONS = {"confirm": 1, "deny": 0}
ACTIONS = (*ITEM_ACTIONS, *LESSON_ACTIONS, *EDGE_ACTIONS)

EDITS = "reviews/edits"


@dataclass(frozen=True)
class Correction:
    """A row, with "" for a blank cell. An id finds its item whatever that is called by now."""

    action: str
    item: str
    to: str = ""
    level: str = ""  # of `item`: concept or resource
    description: str = ""  # of an added concept
    reviewer: str = ""
    date: str = ""  # YYYY-MM-DD
    note: str = ""
    item_id: str = ""
    to_id: str = ""


COLUMNS = tuple(field.name for field in fields(Correction))


def save(collection: Path, corrections: Iterable[Correction]) -> str:
    """Write a new sheet, and return its path within the collection's folder. Such paths sort by time."""
    file = f"{EDITS}/{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.csv"
    with atomic(collection / file) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        rows = (map(guard, astuple(correction)) for correction in corrections)
        csv.writer(stream).writerows([COLUMNS, *rows])
    return file


def saved(collection: Path) -> list[str]:
    """The sheets that `save` wrote, oldest first."""
    return sorted(f"{EDITS}/{path.name}" for path in (collection / EDITS).glob("[0-9]*.csv"))


def load(collection: Path, file: str) -> list[Correction]:
    """Read back a sheet as `save` wrote it."""
    with (collection / file).open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream, restval=""))
    return [Correction(**{column: unguard(row.get(column, "")) for column in COLUMNS}) for row in rows]
