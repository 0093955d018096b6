"""Writes a collection's exports into a folder."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import duckdb

from prereq.core.errors import UserError
from prereq.core.files import atomic
from prereq.core.sql import literal
from prereq.serve.export import FORMATS, HANDOUT_FORMATS
from prereq.serve.export.case import write_case
from prereq.serve.export.graph import Exported, read_graph
from prereq.serve.export.graphml import write_graphml
from prereq.serve.export.handouts import Handouts
from prereq.serve.export.packages import write_cartridge, write_site, write_zipped_site
from prereq.serve.export.spreadsheet import save_csv
from prereq.serve.guide.release import Release

# Each is in the order of its keys. None holds a reviewer's name or note.
_TABLES = {
    "items": "level, item",
    "edges": "level, prerequisite, dependent",
    "edge_evidence": "level, prerequisite, dependent, rank",
    "lessons": "level, item, rank",
}
_FILES = {"graphml": "graph.graphml", "case": "case.json", "cartridge": "cartridge.imscc"}


class Export:
    """One collection of one release. What several formats share is read once."""

    def __init__(self, release: Release, collection: str, is_approved_only: bool) -> None:
        self._release, self._collection, self._is_approved_only = release, collection, is_approved_only
        with release.lock:
            self._connection = release.connection.cursor()  # its own, so that a server goes on answering

    def check(self, form: str) -> None:
        if form not in FORMATS:
            raise UserError(f"“{form}” is not a format. Those are: {', '.join(FORMATS)}.")
        if self._is_approved_only and form not in HANDOUT_FORMATS:
            raise UserError(f"Only {' and '.join(HANDOUT_FORMATS)} can be limited to approved paths, and not {form}.")

    def write(self, form: str, folder: Path) -> Iterator[Path]:
        """Yield each file as it is written. The hand-outs' index stands for their pages."""
        if form == "handouts":
            write_site(self._handouts, folder / form)
            yield folder / form / "index.html"
            return
        for name in [_FILES[form]] if form in _FILES else [f"{table}.{form}" for table in _TABLES]:
            with atomic(folder / name) as draft:
                self.write_file(draft)
            yield folder / name

    def write_file(self, out: Path) -> None:
        """Its name says what it is to hold."""
        match out.suffix:
            case ".graphml":
                write_graphml(self._graph, out)
            case ".json":
                write_case(self._graph, out)
            case ".imscc":
                write_cartridge(self._handouts, out)
            case ".zip":
                write_zipped_site(self._handouts, out)
            case ".csv":
                save_csv(self._table(out.stem), out)
            case _:
                self._table(out.stem).write_parquet(str(out))

    def _table(self, name: str) -> duckdb.DuckDBPyRelation:
        own = f"collection = {literal(self._collection)}"
        return self._connection.sql(f"from {name} where {own} order by {_TABLES[name]}")

    @cached_property
    def _graph(self) -> Exported:
        return read_graph(self._connection, self._collection)

    @cached_property
    def _handouts(self) -> Handouts:
        graph = self._release.graph(self._collection)
        return Handouts(self._release, graph.approved_only if self._is_approved_only else graph)
