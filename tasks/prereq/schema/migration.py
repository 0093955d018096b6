"""Gives a release of format 1 today's tables. The release itself is never changed: a migrated copy is cached."""

import os
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa

from prereq.core import manifest
from prereq.core.cache import cached, file_digest, fingerprint
from prereq.core.files import link, link_files
from prereq.core.home import USER_CACHE, Home
from prereq.core.ids import new_id
from prereq.core.lake_views import export
from prereq.core.pairs import LEVELS
from prereq.core.sql import literal
from prereq.schema import database, project

_SCRIPT = Path(__file__).with_name("format_1.sql")
_NAMED = """
    select collection, level, item from old.items
    union select collection, level, unnest([prerequisite, dependent]) from old.previous_edges
"""


def current_database(release: Path) -> Path:
    """The release's database, in today's format."""
    contents = manifest.read(release)
    if contents.format == manifest.FORMAT:
        return release / "warehouse.duckdb"
    home = Home(release.absolute().parents[1])
    months = [partition.folder(home).exists() for partition in contents.partitions]
    code = [project.digest(), *map(file_digest, [Path(__file__), Path(database.__file__), _SCRIPT])]
    key = fingerprint(str(home.root), file_digest(release / "manifest.json"), months, code)
    # What a mere reader made in the home, its owner might be unable to prune.
    owns_home = home.root.stat().st_uid == os.geteuid() and os.access(home.root, os.W_OK)
    folder = (home.cache if owns_home else USER_CACHE) / "migrated" / key
    return cached(folder, partial(_migrate, home, release, contents)) / "warehouse.duckdb"


def copy_collection(release: Path, name: str, out: Path) -> None:
    """Give `out` the tables that a collection has in a release, in today's format."""
    stored = manifest.collection_folder(release, name)
    if (stored / "spellings.parquet").exists():  # which format 1 lacks
        return link_files(stored, out)
    out.mkdir(parents=True, exist_ok=True)
    with duckdb.connect() as connection:
        connection.execute(f"attach {literal(current_database(release))} as migrated (read_only); use migrated")
        for mart in project.marts():
            export(connection, mart, name, out / f"{mart}.parquet")
    link(stored / "scores.parquet", out / "scores.parquet")


def _migrate(home: Home, release: Path, contents: manifest.Manifest, out: Path) -> None:
    with database.create_database(out / "warehouse.duckdb") as connection:
        connection.execute(f"attach {literal(release / 'warehouse.duckdb')} as old (read_only)")
        connection.begin()
        database.create_clickstream_view(connection, home, contents.partitions)
        database.create_tables(connection)
        # Format 1 stored no ids, and its exports made them from the names.
        named = connection.sql(_NAMED).to_arrow_table()
        ids = pa.array([new_id(*row.values()) for row in named.to_pylist()], pa.string())
        connection.register("ids", named.append_column("id", ids))
        stored = connection.execute("select table_name from duckdb_tables() where database_name = 'old'").fetchall()
        for table in sorted(database.tables().keys() & {name for (name,) in stored}):
            connection.execute(f"insert into {table} by name {_with_ids(connection, table)}")
        connection.execute(_SCRIPT.read_text(encoding="utf-8"))
        connection.execute(f"insert into spellings by name {project.marts()['spellings'].sql}")
        connection.execute("update release set format = ?", [manifest.FORMAT])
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
