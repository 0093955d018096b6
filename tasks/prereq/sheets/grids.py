"""Turns a text file or a workbook into rows of text. It knows nothing of columns."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from prereq.core import sandbox
from prereq.core.errors import RejectedError

MAX_BYTES = 256 * 2**20
MAX_CELLS = 30_000_000
MAX_ROW_CHARACTERS = 10_000_000
MAX_WORKBOOK_SECONDS = 120

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

Tabs = dict[str, list[list[str]]]


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RejectedError(f"it is over the limit of {MAX_BYTES >> 20} MiB for a sheet.")
    return data


def is_workbook(data: bytes) -> bool:
    """By content, as files get renamed: .xlsx and .ods are zip archives, and .xls is an OLE container."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def text_grid(text: TextIO, delimiter: str, *, strict: bool = True, literal: bool = False) -> Iterator[list[str]]:
    """Rows from the start, as a spreadsheet would number them. `strict` refuses a stray quote, which swallows rows.

    With `literal`, each line is a row and each delimiter ends a cell, whatever quotes there are.
    """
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
        quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
        for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=strict, quoting=quoting):
            yield list(map(_unquoted, row)) if literal else row
            done, room = done + 1, MAX_ROW_CHARACTERS
    except csv.Error as error:
        raise RejectedError(
            f"row {done + 1}: a quote is not closed, or text follows it ({error}). "
            'Put the whole cell in quotes, and write a quote inside it as "".'
        ) from error


def has_literal_quotes(text: TextIO, delimiter: str, header: int) -> bool:
    """Many programs write tab-separated text with no quoting, so a quote may be part of a cell.

    It is if as quoting it would be broken or would swallow rows, and every line under the header is a whole row.
    Programs that quote also pad their rows, so rows of uneven length show the same.
    """

    def is_even(literal: bool) -> bool:
        rows = islice(text_grid(text, delimiter, literal=literal), header - 1, None)
        return len({len(row) for row in rows if row}) == 1

    try:
        cells = (cell for row in text_grid(text, delimiter) for cell in row)
        if not any("\n" in cell and delimiter in cell for cell in cells):
            return False
        return is_even(literal=True) or not is_even(literal=False)
    except RejectedError:
        return is_even(literal=True)


def _unquoted(cell: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell


def workbook_grids(data: bytes, name: str) -> Tabs:
    """The rows of each visible tab."""
    return sandbox.call(partial(_read_workbook, data), name, sandbox.Limits(MAX_WORKBOOK_SECONDS))


def _read_workbook(data: bytes) -> Tabs:
    from prereq.sheets import workbook  # so that only the child loads calamine

    return workbook.read(data)
