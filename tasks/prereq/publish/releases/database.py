"""Writes a release's DuckDB file: the union of its collections' tables."""

from pathlib import Path

import duckdb
import pyarrow as pa

from prereq.core.home import Home
from prereq.core.manifest import Manifest
from prereq.core.sql import read_parquet
from prereq.publish.warehouse import schema

# So that an analyst's DuckDB 1.x opens it.
_STORAGE = {"storage_compatibility_version": "v1.0.0"}


def write_database(home: Home, release: Path, manifest: Manifest) -> None:
    with duckdb.connect(release / "warehouse.duckdb", config=dict(_STORAGE)) as connection:
        connection.begin()
        months = {(part.wiki, part.month): sorted(part.folder(home).glob("*.parquet")) for part in manifest.partitions}
        schema.create_clickstream_view(connection, months)
        schema.create_tables(connection)
        for table in schema.marts():
            _insert_files(connection, table, release, table)
        if manifest.previous:
            _insert_files(connection, "previous_edges", home.releases / manifest.previous, "edges")
        for table, rows in _about(manifest).items():
            if rows:
                connection.from_arrow(pa.Table.from_pylist(rows)).insert_into(table)
        connection.commit()


def _insert_files(connection: duckdb.DuckDBPyConnection, table: str, release: Path, part: str) -> None:
    if files := sorted(release.glob(f"collections/*/{part}.parquet")):
        connection.execute(f"insert into {table} by name from {read_parquet(files)}")


def _about(manifest: Manifest) -> dict[str, list[dict[str, object]]]:
    rejected = manifest.all_rejected
    return {
        "release": [{"id": manifest.id, "created_at": str(manifest.created_at)[:19], "previous_id": manifest.previous}],
        "collections": [
            {"collection": name, "is_current": not build.problem, "problem": build.problem}
            for name, build in manifest.collections.items()
        ],
        "source_files": [
            {
                "path": path,
                "status": "rejected" if path in rejected else "loaded",
                "reason": rejected.get(path),
                "digest": digest,
            }
            for path, digest in manifest.sources.items()
        ],
    }
