"""Writes a collection's exports into a folder."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from prereq.core.files import atomic
from prereq.core.sql import literal
from prereq.serve.export.case import write_case
from prereq.serve.export.graph import read_graph
from prereq.serve.export.graphml import write_graphml
from prereq.serve.export.spreadsheet import save_csv
from prereq.serve.live import Connection

# Each is in the order of its keys. None holds a reviewer's name or note.
_TABLES = {
    "items": "level, item",
    "edges": "level, prerequisite, dependent",
    "edge_evidence": "level, prerequisite, dependent, rank",
    "lessons": "level, item, rank",
}
_GRAPH_FILES = {"graphml": ("graph.graphml", write_graphml), "case": ("case.json", write_case)}


def export_collection(connection: Connection, collection: str, forms: Iterable[str], folder: Path) -> Iterator[Path]:
    """Yield each file as it is written."""
    graph = cache(lambda: read_graph(connection, collection))
    for form in forms:
        if form in _GRAPH_FILES:
            name, write = _GRAPH_FILES[form]
            with atomic(folder / name) as draft:
                write(graph(), draft)
            yield folder / name
        else:
            for table in _TABLES:
                with atomic(folder / f"{table}.{form}") as draft:
                    _write_table(connection, collection, table, draft)
                yield folder / draft.name


def _write_table(connection: Connection, collection: str, table: str, out: Path) -> None:
    rows = connection.sql(f"from {table} where collection = {literal(collection)} order by {_TABLES[table]}")
    if out.suffix == ".parquet":
        rows.write_parquet(str(out))
    else:
        save_csv(rows, out)
