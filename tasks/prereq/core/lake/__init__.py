"""The Parquet tables that Python steps write and dbt reads. `dbt/models/columns.md` says what the columns mean."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core.lake import answers, books, concepts, scores, sheets
from prereq.core.lake.columns import TAXONOMY as TAXONOMY
from prereq.core.rows import Row as Row

Rows: TypeAlias = Iterable[Row] | pa.Table

TRAINED, GRAPH, MATERIAL = scores.TRAINED, scores.GRAPH, sheets.MATERIAL
INGESTED = sheets.TABLES | books.TABLES
TABLES = INGESTED | MATERIAL | concepts.TABLES | answers.TABLES | TRAINED | GRAPH


def write(folder: Path, table: str, collection: str, rows: Rows) -> None:
    """Write one collection's part of a table."""
    with appending(folder, table, collection) as append:
        append(rows)


@contextmanager
def appending(folder: Path, table: str, collection: str) -> Iterator[Callable[[Rows], None]]:
    """For rows that come in parts, which then need not all be in memory."""
    schema = pa.schema(TABLES[table])

    def append(rows: Rows) -> None:
        data = pa.table(rows, schema) if isinstance(rows, pa.Table) else pa.Table.from_pylist(list(rows), schema)
        writer.write_table(data.add_column(0, "collection", pa.repeat(collection, len(data))))

    stored = schema.insert(0, pa.field("collection", pa.string()))
    with pq.ParquetWriter(folder / f"{table}.parquet", stored, compression="zstd") as writer:
        yield append


def read(folder: Path, table: str, columns: list[str] | None = None) -> list[Row]:
    return read_table(folder, table, columns).to_pylist()


def read_table(folder: Path, table: str, columns: list[str] | None = None) -> pa.Table:
    return pq.ParquetFile(folder / f"{table}.parquet").read(columns)
