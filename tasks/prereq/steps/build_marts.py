"""Draws each collection's graph, and makes dbt's second pass: the published tables."""

import logging
from contextlib import ExitStack
from pathlib import Path

from prereq.core.files import link
from prereq.publish.warehouse import dbt, schema
from prereq.steps.check import check
from prereq.steps.collection import Collection, contents, gathered
from prereq.steps.run import Run
from prereq.steps.stages import Drafts, advance, advance_together
from prereq.steps.train import check_scores, training_tables

_LAKE = ("ingested", "clicks", "features", "trained", "graph")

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
    run, marts = party[0][0].run, list(schema.marts())
    log.info("Building %d tables with dbt", len(marts))
    with ExitStack() as stack:
        folders = [stack.enter_context(gathered(one, one.tables(*_LAKE))) for one, _ in party]
        derived = [one.results["derived"] for one, _ in party]
        connection = stack.enter_context(dbt.build(folders, marts, run.settings, run.home.cache, built=derived))
        for one, out in party:
            dbt.export(connection, marts, one.name, out)
            # Scores, ids and the like are for later runs and commands. They would double the analysts' file.
            for table, file in one.tables("ingested", "features", "trained", "graph").items():
                if table not in marts:
                    link(file, out / file.name)
