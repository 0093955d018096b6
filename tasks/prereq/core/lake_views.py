"""Shows folders of Parquet as tables, and writes tables as Parquet."""

from collections import defaultdict
from collections.abc import Container, Iterable
from pathlib import Path

import duckdb

from prereq.core.sql import literal, read_parquet


def create_views(
    connection: duckdb.DuckDBPyConnection,
    folders: Iterable[Path],
    schema: str = "main",
    only: Container[str] | None = None,
) -> None:
    """Each TABLE.parquet becomes the view TABLE, over every folder that has one."""
    tables = defaultdict(list)
    for folder in folders:
        for file in folder.glob("*.parquet"):
            if only is None or file.stem in only:
                tables[file.stem].append(file)
    connection.execute(f"create schema if not exists {schema}")
    for table, files in tables.items():
        connection.execute(f"create view {schema}.{table} as from {read_parquet(files)}")


def export(connection: duckdb.DuckDBPyConnection, table: str, collection: str, file: Path, sort: bool = True) -> None:
    """Write a collection's rows. Sorted, the same rows give the same file."""
    rows = f"from {table} where collection = {literal(collection)} {'order by all' if sort else ''}"
    connection.execute(f"copy ({rows}) to {literal(file)} (format parquet, compression zstd, use_tmp_file false)")
