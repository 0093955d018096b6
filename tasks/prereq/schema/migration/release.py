"""Converts a release of format 1 or 2: its database, and then each collection's Parquet."""

import os
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core import lake, manifest
from prereq.core.cache import cached, file_digest, fingerprint
from prereq.core.code import module_digest
from prereq.core.files import link_files
from prereq.core.home import USER_CACHE, Home
from prereq.core.lake_views import export
from prereq.schema import project
from prereq.schema.migration import memory
from prereq.schema.migration.database import convert_database

_SOURCES = Path(__file__).with_name("sources.sql")


def converted(release: Path) -> Path:
    contents, home = manifest.read(release), Home(release.absolute().parents[1])
    months = [partition.folder(home).exists() for partition in contents.partitions]
    code = [project.digest(), module_digest(__name__)]
    key = fingerprint(str(home.root), file_digest(release / "manifest.json"), months, code)
    # What a mere reader made in the home, its owner might be unable to prune.
    owns_home = home.root.stat().st_uid == os.geteuid() and os.access(home.root, os.W_OK)
    folder = (home.cache if owns_home else USER_CACHE) / "migrated" / key
    return cached(folder, partial(_convert, home, release, contents))


def _convert(home: Home, release: Path, contents: manifest.Manifest, out: Path) -> None:
    convert_database(home, release, contents, out / "warehouse.duckdb")
    for old in release.glob("collections/*"):
        with duckdb.connect(out / "warehouse.duckdb", read_only=True) as connection:
            _convert_collection(connection, old, manifest.collection_folder(out, old.name))


def _convert_collection(connection: duckdb.DuckDBPyConnection, old: Path, out: Path) -> None:
    name, marts = old.name, project.marts()
    link_files(old, out)
    if not (old / "identities.parquet").exists():
        memory.write_format_1(name, old, out)
    connection.execute("set variable collection = ?", [name])
    for table in ("identities", "bindings"):
        connection.register(table, lake.read_table(out, table))
    connection.execute(_SOURCES.read_text(encoding="utf-8"))
    derived = {view for (view,) in connection.sql("select view_name from duckdb_views() where temporary").fetchall()}
    for table in lake.TABLES.keys() - lake.MATERIAL.keys():
        # dbt's sources that share a mart's name lie apart, and format 1 kept none of them.
        folder = out / "lake" if table in marts else out
        if f"lake_{table}" in derived and folder.exists():
            _write(folder, table, name, connection.sql(f"from lake_{table}").to_arrow_table())
        elif folder.exists():
            _add_missing_columns(folder, table, name)
    for mart in marts:
        (file := out / f"{mart}.parquet").unlink(missing_ok=True)
        export(connection, mart, name, file)


def _add_missing_columns(folder: Path, table: str, collection: str) -> None:
    if not (file := folder / f"{table}.parquet").exists():
        lake.write(folder, table, collection, [])
    elif not lake.TABLES[table].keys() <= set(pq.read_schema(file).names):
        _write(folder, table, collection, lake.read_table(folder, table))


def _write(folder: Path, table: str, collection: str, rows: pa.Table) -> None:
    columns = {
        column: rows[column].cast(kind) if column in rows.column_names else pa.nulls(len(rows), kind)
        for column, kind in lake.TABLES[table].items()
    }
    (folder / f"{table}.parquet").unlink(missing_ok=True)  # a link to the release's own file
    lake.write(folder, table, collection, pa.table(columns))
