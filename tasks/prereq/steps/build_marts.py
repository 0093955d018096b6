"""Draws each collection's graph, and makes dbt's second pass: the published tables."""

import logging
from pathlib import Path

from prereq.publish.warehouse.build import build_release_tables
from prereq.steps.check import check
from prereq.steps.collection import Collection, contents, gathered
from prereq.steps.run import Run
from prereq.steps.stages import Drafts, advance, advance_together
from prereq.steps.train import check_scores, training_tables

_LAKE = ("ingested", "clicks", "features", "proposals", "answers.prerequisites", "trained", "graph")

log = logging.getLogger(__name__)


def build_marts(run: Run) -> list[Collection]:
    drawn = advance(check_scores(run), "graph", lambda one: [one.results["trained"].name, run.settings.edges], _draw)
    return advance_together(drawn, "marts", _key, _build)


def check_marts(run: Run) -> list[Collection]:
    return check(build_marts(run), "marts", "marts")


def _draw(one: Collection, out: Path) -> None:
    from prereq.learn.graph.step import draw  # slow to import

    with gathered(one, training_tables(one) | one.tables("trained")) as tables:
        draw(one.name, tables, one.run.settings.edges, out)


def _key(one: Collection) -> object:
    return [one.results["derived"].name, contents(one.tables(*_LAKE))]


def _build(party: Drafts) -> None:
    run = party[0][0].run
    log.info("Building the marts with dbt")
    inputs = {one.name: one.tables(*_LAKE) for one, _ in party}
    build_release_tables(run.home, run.settings, inputs, {one.name: out for one, out in party})
