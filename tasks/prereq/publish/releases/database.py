"""Writes a release's DuckDB file: the union of its collections' tables."""

import shutil
from pathlib import Path

import pyarrow as pa

from prereq.core.cache import cached, file_digest, fingerprint
from prereq.core.code import module_digest
from prereq.core.home import Home
from prereq.core.manifest import Manifest
from prereq.core.sql import read_parquet
from prereq.schema import database, project
from prereq.schema.migration import current

_TEXTS = ("resources", "sections", "transcripts")  # slow to compress, and changed by few corrections


def write_database(home: Home, release: Path, contents: Manifest) -> None:
    shutil.copyfile(_with_texts(home, release), release / "warehouse.duckdb")
    with database.create_database(release / "warehouse.duckdb") as connection:
        connection.begin()
        database.create_clickstream_view(connection, home, contents.partitions)
        for table in project.marts():
            if table not in _TEXTS:
                _insert_files(connection, table, release, table)
        if contents.previous and (previous := home.releases / contents.previous).exists():
            _insert_files(connection, "previous_edges", current(previous), "edges")
        for table, rows in _about(contents).items():
            if rows:
                connection.from_arrow(pa.Table.from_pylist(rows)).insert_into(table)
        connection.commit()


def _with_texts(home: Home, release: Path) -> Path:
    """A cached database with every table, all empty but those of texts."""

    def build(out: Path) -> None:
        with database.create_database(out / "texts.duckdb") as connection:
            connection.begin()
            database.create_clickstream_view(connection, home, [])
            database.create_tables(connection)
            for table in _TEXTS:
                _insert_files(connection, table, release, table)
            connection.commit()

    digests = [file_digest(file) for table in _TEXTS for file in sorted(release.glob(f"collections/*/{table}.parquet"))]
    key = fingerprint(digests, module_digest(__name__), project.digest())
    return cached(home.step("databases", key), build) / "texts.duckdb"


def _insert_files(connection: database.Connection, table: str, release: Path, part: str) -> None:
    if files := sorted(release.glob(f"collections/*/{part}.parquet")):
        connection.execute(f"insert into {table} by name from {read_parquet(files)}")


def _about(contents: Manifest) -> dict[str, list[dict[str, object]]]:
    rejected = contents.all_rejected
    reasons = {month.path: month.doubt for month in contents.partitions} | rejected
    return {
        "release": [
            {
                "id": contents.id,
                "created_at": str(contents.created_at)[:19],
                "previous_id": contents.previous,
                "format": contents.format,
            }
        ],
        "collections": [
            {"collection": name, "is_current": not build.problem, "problem": build.problem}
            for name, build in contents.collections.items()
        ],
        "source_files": [
            {
                "path": path,
                "status": "rejected" if path in rejected else "loaded",
                "reason": reasons.get(path),
                "digest": digest,
            }
            for path, digest in contents.sources.items()
        ],
    }
