"""The Parquet tables that Python steps write and dbt reads. `dbt/models/columns.md` says what the columns mean."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core.lake import answers, books, concepts, scores, sheets
from prereq.core.lake.columns import TAXONOMY as TAXONOMY

Row = dict[str, Any]

TRAINED, GRAPH = scores.TRAINED, scores.GRAPH
INGESTED = sheets.TABLES | books.TABLES
TABLES = INGESTED | sheets.MATERIAL | concepts.TABLES | answers.TABLES | TRAINED | GRAPH


def write(folder: Path, table: str, collection: str, rows: Iterable[Row] | pa.Table) -> None:
    """Write one collection's part of a table."""
    schema = pa.schema(TABLES[table])
    data = pa.table(rows, schema) if isinstance(rows, pa.Table) else pa.Table.from_pylist(list(rows), schema)
    data = data.add_column(0, "collection", pa.repeat(collection, len(data)))
    pq.write_table(data, folder / f"{table}.parquet", compression="zstd")


def read(folder: Path, table: str, columns: list[str] | None = None) -> list[Row]:
    return read_table(folder, table, columns).to_pylist()


def read_table(folder: Path, table: str, columns: list[str] | None = None) -> pa.Table:
    return pq.ParquetFile(folder / f"{table}.parquet").read(columns)
