"""Lays each collection's corrections over its draft, and makes dbt's second pass: the published tables."""

import logging
from pathlib import Path

from prereq.core.files import link_files
from prereq.corrections import stored
from prereq.publish.warehouse.build import build_release_tables
from prereq.publish.warehouse.graph import write_graph
from prereq.serve.search.index import FOLDER
from prereq.steps.collection import Collection, contents, gathered, passed
from prereq.steps.index_texts import index_texts
from prereq.steps.results import Batch, advance, advance_together
from prereq.steps.run import Run

_DECIDING = ("answers", "ingested", "trained")
_LAKE = ("ingested", "clicks", "features", "proposals", "answers", "trained", "graph")

log = logging.getLogger(__name__)


def build_marts(run: Run) -> None:
    with_edges = advance(passed(run, "checks.scores"), "graph", _graph_key, _write_graph)
    advance_together(index_texts(with_edges), "marts", _key, _build)


def _graph_key(collection: Collection) -> object:
    return contents(collection.tables(*_DECIDING), *stored.TABLES)


def _write_graph(collection: Collection, out: Path) -> None:
    with gathered(collection, collection.tables(*_DECIDING)) as tables:
        write_graph(collection.name, tables, out)


def _key(collection: Collection) -> object:
    return [*(collection.results[result].name for result in ("derived", "search")), contents(collection.tables(*_LAKE))]


def _build(batch: Batch) -> None:
    run = batch[0][0].run
    log.info("Building the marts with dbt")
    inputs = {collection.name: collection.tables(*_LAKE) for collection, _ in batch}
    build_release_tables(run.home, run.settings, inputs, {collection.name: out for collection, out in batch})
    for collection, out in batch:
        link_files(collection.results["search"], out / FOLDER)
