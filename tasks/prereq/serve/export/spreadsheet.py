"""CSV that a spreadsheet opens as text, with the right accents."""

import csv
from functools import cache
from pathlib import Path
from typing import TextIO

import duckdb

from prereq.core.formulas import FORMULA, guard
from prereq.core.sql import identifier, literal
from prereq.serve.live import Connection

_BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page


class _UnixLines:
    """Told to end lines with a newline alone, `csv` leaves a carriage return unquoted, and the row breaks there."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        self._stream.write(f"{line[:-2]}\n")


def write_csv(result: Connection, stream: TextIO) -> None:
    """Write the rows of the query that was last run."""
    stream.write(_BYTE_ORDER_MARK)
    writer = csv.writer(_UnixLines(stream))
    writer.writerow(guard(column[0]) for column in result.description or [])
    while rows := result.fetchmany(10_000):
        guarded = cache(guard)  # names come again and again
        writer.writerows([guarded(cell) if type(cell) is str else cell for cell in row] for row in rows)


def save_csv(table: duckdb.DuckDBPyRelation, out: Path) -> None:
    """As `write_csv`, several times as fast, for a table whose columns have plain names."""
    formula = literal(f"^(?:{FORMULA.pattern})")
    cells = [
        f"if(regexp_matches({name}, {formula}), '''' || {name}, {name})" if kind == "VARCHAR" else name
        for name, kind in zip(map(identifier, table.columns), table.types, strict=True)
    ]
    headers = [_BYTE_ORDER_MARK + table.columns[0], *table.columns[1:]]
    table.project(", ".join(f'{cell} as "{header}"' for cell, header in zip(cells, headers, strict=True))).write_csv(
        str(out)
    )
