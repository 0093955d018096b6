"""The Parquet tables that Python steps write and dbt reads. `dbt/models/columns.md` says what the columns mean."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

Row = dict[str, Any]

_TEXT, _INT, _REAL = pa.string(), pa.int32(), pa.float64()
_PAIR = {"level": _TEXT, "prerequisite": _TEXT, "dependent": _TEXT}
_PLACE = {"file": _TEXT, "row_number": _INT}
_PAGES = {"page": _INT, "last_page": _INT}
TAXONOMY = ("subject", "grade", "chapter", "topic", "subtopic")

INGESTED: dict[str, dict[str, pa.DataType]] = {
    "concepts": {
        **dict.fromkeys(["concept", "description", "wikipedia_title", "origin"], _TEXT),
        "aliases": pa.list_(_TEXT),
    },
    "resources": {
        **dict.fromkeys(["resource", "title", "text", "kind", "file", "series", *TAXONOMY], _TEXT),
        **_PAGES,
        "position": _REAL,
        "minutes": _REAL,
    },
    "given_labels": {**_PAIR, "label": _INT, **_PLACE},
    "given_containment": {"resource": _TEXT, "concept": _TEXT, "label": _INT, **_PLACE},
    "reviews": {**_PAIR, "label": _INT, "reviewer": _TEXT, "reviewed_on": pa.date32(), "note": _TEXT, **_PLACE},
    "sheet_problems": {**_PAIR, "kind": _TEXT, "detail": _TEXT, **_PLACE},
    "sections": {
        **dict.fromkeys(["resource", "file", "number", "title", "chapter", "section", "subsection", "text"], _TEXT),
        **_PAGES,
        "position": _INT,
        "level": _INT,
    },
    "transcripts": {"resource": _TEXT, "file": _TEXT, "start": _REAL, "end": _REAL, "text": _TEXT, "origin": _TEXT},
}

TRAINED: dict[str, dict[str, pa.DataType]] = {
    "scores": {**_PAIR, "model": _TEXT, "score": pa.float32(), "overall": pa.float32()},
    "models": {
        **dict.fromkeys(["level", "model", "status", "note"], _TEXT),
        "background": _REAL,
        "coverage": _REAL,
        "is_default": pa.bool_(),
        "topped_up": _INT,
    },
    "metrics": {
        **dict.fromkeys(["level", "model", "holdout"], _TEXT),
        **dict.fromkeys(["pairs", "folds"], _INT),
        **dict.fromkeys(["accuracy", "f1", "auc", "ap", "brier", "auc_spread", "ap_spread"], _REAL),
    },
    "held_out": {**_PAIR, "model": _TEXT, "holdout": _TEXT, "label": _INT, "score": _REAL},
    "importances": {"level": _TEXT, "model": _TEXT, "feature": _TEXT, "importance": _REAL},
    "coverings": {"resource": _TEXT, "concept": _TEXT, "mentions": _INT, "teaches": _REAL},
}

DRAWN: dict[str, dict[str, pa.DataType]] = {
    "edges": {**_PAIR, "score": _REAL, "origin": _TEXT},
    "dropped_edges": {**_PAIR, "score": _REAL, "origin": _TEXT, "reason": _TEXT},
}

TABLES = INGESTED | TRAINED | DRAWN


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
