"""Turns a text file or a workbook into rows of text. It knows nothing of columns."""

import csv
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from prereq.core import confinement
from prereq.core.errors import RejectedError

MAX_BYTES = 256 * 2**20
MAX_CELLS = 30_000_000
MAX_ROW_CHARACTERS = 10_000_000
MAX_WORKBOOK_SECONDS = 120

Tabs = dict[str, list[list[str]]]


class BadCell(str):
    """A formula's error, such as #N/A. It matters only in a column that is read."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RejectedError(f"it cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise RejectedError(f"it is over the limit of {MAX_BYTES >> 20} MiB for a sheet.")
    return data


def is_workbook(data: bytes) -> bool:
    """By content, as files get renamed: .xlsx and .ods are zip archives, and .xls is an OLE container."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def text_grid(text: TextIO, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    """Rows from the start, as a spreadsheet would number them. `strict` refuses a stray quote, which swallows rows."""
    done, room = 0, MAX_ROW_CHARACTERS

    def lines() -> Iterator[str]:
        nonlocal room
        while line := text.readline(room + 1):
            if (room := room - len(line)) < 0:
                raise RejectedError(
                    f"row {done + 1}: it is over the limit of {MAX_ROW_CHARACTERS:,} characters for a row, or a quote "
                    "is not closed."
                )
            yield line

    text.seek(0)
    csv.field_size_limit(MAX_BYTES)
    try:
        for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield row
            done, room = done + 1, MAX_ROW_CHARACTERS
    except csv.Error as error:
        raise RejectedError(
            f"row {done + 1}: a quote is not closed, or text follows it ({error}). "
            'Put the whole cell in quotes, and write a quote inside it as "".'
        ) from error


def workbook_grids(data: bytes) -> Tabs:
    """The rows of each visible tab."""
    # -P keeps the working folder, which may hold anybody's files, off the child's import path.
    command = [sys.executable, "-P", "-m", "prereq.ingest.sheets.workbook", str(MAX_WORKBOOK_SECONDS)]
    child = subprocess.run(command, input=data, capture_output=True)
    confinement.check_exit(
        child.returncode,
        "the workbook",
        late=f"was not read within the limit of {MAX_WORKBOOK_SECONDS} seconds",
        crashed=f"is damaged, or needs over the limit of {confinement.MAX_MEMORY >> 30} GiB of memory",
    )
    if isinstance(answer := pickle.loads(child.stdout), RejectedError):
        raise answer
    return answer
