"""The editor's sheets in reviews/edits/. Each holds one edit, and to undo it is to delete it."""

import csv
import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from prereq.core.files import atomic
from prereq.core.formulas import guard
from prereq.corrections.statements import EDITS, PLACE, Statement

_COLUMNS = ("action", "item", "to", "level", "description", "reviewer", "date", "note", "item_id", "to_id", *PLACE)
# Where the disk ignores case, the folder may lie in "Reviews".
_EDIT = re.compile(rf"(?i:{EDITS})/(\d[^/]*)\.csv")


@lru_cache(100_000)
def id_of(file: str) -> str | None:
    """The id of the edit that a file in a collection's folder holds, if it holds one."""
    return found[1] if (found := _EDIT.fullmatch(file)) else None


def file_of(id: str) -> str:
    return f"{EDITS}/{id}.csv"


def new_id() -> str:
    """Ids sort by time."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}"


def saved(collection: Path) -> dict[str, int]:
    """The ids of a collection's edits, oldest first, each with the time of its file's last change.

    Raises `OSError` if their folder cannot be listed.
    """
    found = {}
    for entry in os.scandir(collection / EDITS):
        if entry.name[0].isdigit() and entry.name.endswith(".csv"):
            with suppress(FileNotFoundError):  # undone a moment ago
                found[entry.name.removesuffix(".csv")] = entry.stat().st_mtime_ns
    return dict(sorted(found.items()))


def save(collection: Path, id: str, statements: Iterable[Statement]) -> None:
    with atomic(collection / file_of(id)) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows([_COLUMNS, *map(_cells, statements)])


def _cells(row: Statement) -> list[str]:
    signed = (row.reviewer, row.date, row.note)
    cells = (row.action, row.first, row.second, row.level, row.description, *signed, row.first_id, row.second_id)
    return [guard(str(cell or "")) for cell in (*cells, row.start, row.end, row.page)]
