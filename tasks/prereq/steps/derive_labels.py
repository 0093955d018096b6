"""dbt's first pass: labels, splits and click features."""

import logging
from functools import partial
from pathlib import Path

from prereq.core.errors import UserError
from prereq.core.manifest import Partition
from prereq.ingest.clickstream.extract import extract
from prereq.publish.warehouse.build import DERIVED, build_tables
from prereq.publish.warehouse.closure_limit import refuse_huge_closure
from prereq.steps.collection import Collection, contents, passed
from prereq.steps.load_dumps import loaded_months
from prereq.steps.results import Batch, advance, advance_together
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def derive_labels(run: Run) -> None:
    ready = passed(run, "checks.ingest")
    months = loaded_months(run).partitions if ready else []
    linked = advance(ready, "clicks", partial(_clicks_key, months), partial(_link_articles, months))
    advance_together(linked, "derived", _key, _build)


def _clicks_key(months: list[Partition], collection: Collection) -> object:
    settings = collection.run.settings.clickstream.model_dump(
        exclude={"contact", "download", "download_from", "base_url"}
    )
    return [contents(collection.tables("ingested"), "concepts"), [month.key for month in months], settings]


def _link_articles(months: list[Partition], collection: Collection, out: Path) -> None:
    for month in months:
        if not month.folder(collection.run.home).exists():
            raise UserError(f"It waits for {month.path}, which is missing.")
    extract(
        collection.run.home,
        collection.name,
        collection.results["ingested"],
        months,
        collection.run.settings.clickstream,
        out,
    )


def _key(collection: Collection) -> object:
    return [
        contents(collection.tables("ingested", "clicks")),
        collection.run.settings.labels,
        collection.run.settings.seed,
    ]


def _build(batch: Batch) -> None:
    run = batch[0][0].run
    for collection, _ in batch:
        refuse_huge_closure(collection.results["ingested"], run.settings.labels.reach)
    log.info("Deriving labels with dbt")
    inputs = {collection.name: collection.tables("ingested", "clicks") for collection, _ in batch}
    build_tables(run.home, run.settings, DERIVED, inputs, {collection.name: out for collection, out in batch})
