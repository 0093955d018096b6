"""Gives a copy of an old release's database today's tables, views and macros. The user's own tables stay in it."""

import shutil
from pathlib import Path

import pyarrow as pa

from prereq.core.home import FORMAT, Home
from prereq.core.ids import new_id
from prereq.core.manifest import Manifest
from prereq.core.pairs import LEVELS
from prereq.core.sql import literal
from prereq.schema import database, project

# An old table of one of these names is a user's own model, or follows older rules for names.
_NEW = {"needs", "need_evidence", "spellings"}
_NAMED = """
    select collection, level, item from old.items
    union select collection, level, unnest([prerequisite, dependent]) from old.previous_edges
"""


def convert_database(home: Home, release: Path, contents: Manifest, out: Path) -> None:
    shutil.copyfile(release / out.name, out)
    with database.create_database(out) as connection:
        connection.execute(f"attach {literal(release / out.name)} as old (read_only)")
        connection.begin()
        database.create_clickstream_view(connection, home, contents.partitions)
        database.create_tables(connection)
        if contents.format == 1:  # it stored no ids, and its exports made them from the names
            named = connection.sql(_NAMED).to_arrow_table()
            ids = pa.array([new_id(*row.values()) for row in named.to_pylist()], pa.string())
            connection.register("ids", named.append_column("id", ids))
        stored = connection.execute("select table_name from duckdb_tables() where database_name = 'old'").fetchall()
        for table in sorted(database.tables().keys() & {name for (name,) in stored} - _NEW):
            rows = _with_ids(connection, table) if contents.format == 1 else f"from old.{table}"
            connection.execute(f"insert into {table} by name {rows}")
        for format in range(contents.format, FORMAT):
            connection.execute(Path(__file__).with_name(f"format_{format}.sql").read_text(encoding="utf-8"))
        connection.execute(f"insert into spellings by name {project.marts()['spellings'].sql}")
        connection.execute("update release set format = ?", [FORMAT])
        connection.commit()


def _with_ids(connection: database.Connection, table: str) -> str:
    """A query for the old table's rows, with each id that the new table declares."""
    old = connection.sql(f"from old.{table}").columns
    selected, joins = ["stored.*"], []
    for column in database.tables()[table].columns:
        if column in old or not (column == "id" or column.endswith("_id")):
            continue
        # `concepts.id` goes with `concept`, and `prerequisite_id` with `prerequisite`.
        name = table.removesuffix("s") if column == "id" else column.removesuffix("_id")
        selected.append(f"{column}s.id as {column}")
        joins.append(
            f"left join ids as {column}s on stored.collection = {column}s.collection"
            f" and stored.{name} = {column}s.item and {_level(name, old)} = {column}s.level"
        )
    return f"select {', '.join(selected)} from old.{table} as stored {' '.join(joins)} order by stored.rowid"


def _level(column: str, columns: list[str]) -> str:
    """SQL for the level of the item that a column names."""
    if column in LEVELS:
        return literal(column)
    if "level" not in columns:
        return "'concept'"
    end = "resource" if column == "prerequisite" else "concept"
    return f"if(stored.level = 'containment', '{end}', stored.level)"
