"""Chooses each collection's edges, and makes dbt's second pass: the published tables."""

import logging
from pathlib import Path

from prereq.publish.warehouse.build import build_release_tables
from prereq.steps.collection import Collection, contents, gathered, passed
from prereq.steps.results import Batch, advance, advance_together
from prereq.steps.run import Run
from prereq.steps.train import training_tables

_LAKE = ("ingested", "clicks", "features", "proposals", "answers", "trained", "graph")

log = logging.getLogger(__name__)


def build_marts(run: Run) -> None:
    with_edges = advance(passed(run, "checks.scores"), "graph", _edges_key, _choose_edges)
    advance_together(with_edges, "marts", _key, _build)


def _edges_key(collection: Collection) -> object:
    return [collection.results["trained"].name, collection.run.settings.edges]


def _choose_edges(collection: Collection, out: Path) -> None:
    from prereq.learn.graph.step import draw  # slow to import

    with gathered(collection, training_tables(collection) | collection.tables("trained")) as tables:
        draw(collection.name, tables, collection.run.settings.edges, out)


def _key(collection: Collection) -> object:
    return [collection.results["derived"].name, contents(collection.tables(*_LAKE))]


def _build(batch: Batch) -> None:
    run = batch[0][0].run
    log.info("Building the marts with dbt")
    inputs = {collection.name: collection.tables(*_LAKE) for collection, _ in batch}
    build_release_tables(run.home, run.settings, inputs, {collection.name: out for collection, out in batch})
