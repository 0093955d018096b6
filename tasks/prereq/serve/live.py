"""Reads a published release."""

from collections.abc import Sequence
from pathlib import Path

import duckdb

from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.rows import Row as Row
from prereq.schema.migration import current

Connection = duckdb.DuckDBPyConnection


def connect(home: Home) -> Connection:
    """Open the live release's own database, which no analyst holds."""
    return open_database(current(home.live_release()) / "warehouse.duckdb")


def open_database(database: Path) -> Connection:
    try:
        return duckdb.connect(database, read_only=True, config={"autoinstall_known_extensions": False})
    except duckdb.Error as error:
        raise UserError(f"Cannot open the release {database}: {error}") from error


def fetch(connection: Connection, query: str, parameters: Sequence[object] = ()) -> list[Row]:
    result = connection.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, values, strict=True)) for values in result.fetchall()]
