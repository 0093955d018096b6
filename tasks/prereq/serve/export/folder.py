"""Writes a collection's exports into a folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from prereq.core.files import atomic
from prereq.serve.export.case import write_case
from prereq.serve.export.graph import read_graph
from prereq.serve.export.graphml import write_graphml
from prereq.serve.live import Connection

_TABLES = ("items", "edges", "edge_evidence", "lessons")
_GRAPH_FILES = {"graphml": ("graph.graphml", write_graphml), "case": ("case.json", write_case)}


def export_collection(connection: Connection, collection: str, form: str, folder: Path) -> Sequence[Path]:
    """Write one format, and return its files."""
    if form not in _GRAPH_FILES:
        return list(_export_tables(connection, collection, form, folder))
    name, write = _GRAPH_FILES[form]
    with atomic(folder / name) as draft:
        write(read_graph(connection, collection), draft)
    return [folder / name]


def _export_tables(connection: Connection, collection: str, form: str, folder: Path) -> Iterator[Path]:
    for table in _TABLES:
        rows = connection.sql(f"from {table} where collection = ? order by all", params=[collection])
        file = folder / f"{table}.{form}"
        with atomic(file) as draft:
            (rows.write_csv if form == "csv" else rows.write_parquet)(str(draft))
        yield file
