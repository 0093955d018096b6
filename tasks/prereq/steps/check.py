"""Runs a suite of expectations on what a step has written."""

import logging
from functools import partial

from prereq.core.lake_views import create_views
from prereq.steps.collection import passed
from prereq.steps.results import Batch, advance_together
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def check_ingest(run: Run) -> None:
    _check(run, "ingest", "ingested")


def check_labels(run: Run) -> None:
    _check(run, "labels", "derived")


def check_scores(run: Run) -> None:
    _check(run, "scores", "trained")


def check_marts(run: Run) -> None:
    _check(run, "marts", "marts")


def _check(run: Run, suite: str, result: str) -> None:
    validate = partial(_validate, suite, result)
    advance_together(
        passed(run, result), f"checks.{suite}", lambda collection: collection.results[result].name, validate
    )


def _validate(suite: str, result: str, batch: Batch) -> dict[str, str]:
    from prereq.publish.checks.suites import validate  # slow to import

    log.info("Checking %s", suite)
    folders = {collection.name: collection.results[result] for collection, _ in batch}
    return validate(suite, folders, batch[0][0].run.home.data_docs, create_views)
