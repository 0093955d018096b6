"""dbt's first pass: labels, splits and click features."""

import logging
from functools import partial
from pathlib import Path

from prereq.core.errors import UserError
from prereq.core.manifest import Partition
from prereq.ingest.clickstream.extract import extract
from prereq.learn.graph.limit import refuse_huge_closure
from prereq.publish.warehouse.build import DERIVED, build_tables
from prereq.steps.apply_reviews import apply_reviews
from prereq.steps.check import check
from prereq.steps.collection import Collection, contents
from prereq.steps.load_dumps import loaded_months
from prereq.steps.run import Run
from prereq.steps.stages import Drafts, advance, advance_together

log = logging.getLogger(__name__)


def check_ingest(run: Run) -> list[Collection]:
    return check(apply_reviews(run), "ingest", "ingested")


def derive_labels(run: Run) -> list[Collection]:
    ready = check_ingest(run)
    months = loaded_months(run).partitions if any("clicks" not in one.results for one in ready) else []
    linked = advance(ready, "clicks", partial(_clicks_key, months), partial(_link_articles, months))
    return advance_together(linked, "derived", _key, _build)


def check_labels(run: Run) -> list[Collection]:
    return check(derive_labels(run), "labels", "derived")


def _clicks_key(months: list[Partition], one: Collection) -> object:
    settings = one.run.settings.clickstream.model_dump(exclude={"contact", "download", "download_from", "base_url"})
    return [contents(one.tables("ingested"), "concepts"), [month.key for month in months], settings]


def _link_articles(months: list[Partition], one: Collection, out: Path) -> None:
    for month in months:
        if not month.folder(one.run.home).exists():
            raise UserError(f"It waits for {month.path}, which is missing.")
    extract(one.run.home, one.name, one.results["ingested"], months, one.run.settings.clickstream, out)


def _key(one: Collection) -> object:
    return [contents(one.tables("ingested", "clicks")), one.run.settings.labels, one.run.settings.seed]


def _build(party: Drafts) -> None:
    run = party[0][0].run
    for one, _ in party:
        refuse_huge_closure(one.results["ingested"], run.settings.labels.reach)
    log.info("Deriving labels with dbt")
    inputs = {one.name: one.tables("ingested", "clicks") for one, _ in party}
    build_tables(run.home, run.settings, DERIVED, inputs, {one.name: out for one, out in party})
