"""Shows folders of Parquet as tables."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import duckdb

from prereq.warehouse.sql import read_parquet


def create_views(connection: duckdb.DuckDBPyConnection, folders: Iterable[Path], schema: str = "main") -> None:
    """Each TABLE.parquet becomes the view TABLE, over every folder that has one."""
    tables = defaultdict(list)
    for folder in folders:
        for file in folder.glob("*.parquet"):
            tables[file.stem].append(file)
    connection.execute(f"create schema if not exists {schema}")
    for table, files in tables.items():
        connection.execute(f"create view {schema}.{table} as from {read_parquet(files)}")
