"""Reads a published release."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from prereq.core.errors import UserError
from prereq.core.home import Home

Connection = duckdb.DuckDBPyConnection
Row = dict[str, Any]


def connect(home: Home) -> Connection:
    """Open the live release's own database, which no analyst holds."""
    return open_release(home.live_release() / "warehouse.duckdb")


def open_release(database: Path) -> Connection:
    """A release of an earlier format is read through a migrated copy."""
    connection = _open(database)
    if "format" in connection.table("release").columns:  # which format 1 lacks
        return connection
    connection.close()
    from prereq.schema.migration import current_database  # slow to import, and seldom needed

    return _open(current_database(database.parent))


def _open(database: Path) -> Connection:
    try:
        return duckdb.connect(database, read_only=True, config={"autoinstall_known_extensions": False})
    except duckdb.Error as error:
        raise UserError(f"Cannot open the release {database}: {error}") from error


def fetch(connection: Connection, query: str, parameters: Sequence[object] = ()) -> list[Row]:
    result = connection.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, values, strict=True)) for values in result.fetchall()]
