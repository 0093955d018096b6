"""Makes each collection's full-text index. It depends on the texts alone, so a verdict does not make it again."""

from pathlib import Path

import duckdb

from prereq.core.sql import read_parquet
from prereq.serve.search.index import write_index
from prereq.serve.search.passages import TABLES, cut_texts
from prereq.steps.collection import Collection, contents
from prereq.steps.results import advance


def index_texts(collections: list[Collection]) -> list[Collection]:
    return advance(collections, "search", _key, _build)


def _key(collection: Collection) -> object:
    return contents(collection.tables("ingested"), *TABLES)


def _build(collection: Collection, out: Path) -> None:
    files = collection.tables("ingested")
    with duckdb.connect() as connection:
        write_index(cut_texts(connection, {table: f"from {read_parquet([files[table]])}" for table in TABLES}), out)
