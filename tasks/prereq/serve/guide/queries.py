"""Prints the result of an analyst's query."""

import io
import json
import shutil
import sys
from collections.abc import Iterator
from typing import Any

import duckdb

from prereq.core.errors import UserError
from prereq.serve.export.spreadsheet import write_csv
from prereq.serve.live import Connection

_TABLE_ROWS = 100

CONTENTS = """from (
    select table_name as name, 'table' as kind, comment from duckdb_tables()
    union all
    select view_name, 'view', comment from duckdb_views() where not internal
    union all
    select concat(function_name, '(', array_to_string(parameters, ', '), ')'), 'macro', comment
    from duckdb_functions() where not internal and function_type = 'table_macro'
) order by kind = 'macro', name
"""


def print_query(connection: Connection, query: str, form: str) -> None:
    try:
        if form == "table":
            _print_table(connection, query)
            return
        result = connection.execute(query)
        if form == "csv":
            _print_csv(result)
            return
        columns = [column[0] for column in result.description or []]
        for row in _rows(result):
            print(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False, default=str))
    except duckdb.Error as error:
        raise UserError(str(error)) from error


def _print_csv(result: Connection) -> None:
    """UTF-8 whatever the locale, since it is meant for a file."""
    stream = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    try:
        write_csv(result, stream)
    finally:
        stream.detach()


def _print_table(connection: Connection, query: str) -> None:
    if (result := connection.sql(query)) is not None:
        # Off a terminal there is no width to fit, so no text is cut.
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
        result.show(max_rows=_TABLE_ROWS, max_width=width)


def _rows(result: Connection) -> Iterator[tuple[Any, ...]]:
    while batch := result.fetchmany(10_000):
        yield from batch
