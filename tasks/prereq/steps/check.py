"""Runs a suite of expectations on what a stage has written."""

import logging
from functools import partial

from prereq.core.lake_views import create_views
from prereq.steps.collection import Collection
from prereq.steps.stages import Drafts, advance_together

log = logging.getLogger(__name__)


def check(collections: list[Collection], suite: str, stage: str) -> list[Collection]:
    """The collections that pass."""
    validate = partial(_validate, suite, stage)
    return advance_together(collections, f"checks.{suite}", lambda one: one.results[stage].name, validate)


def _validate(suite: str, stage: str, party: Drafts) -> dict[str, str]:
    from prereq.publish.checks.suites import validate  # slow to import

    log.info("Checking %s", suite)
    folders = {one.name: one.results[stage] for one, _ in party}
    return validate(suite, folders, party[0][0].run.home.data_docs, create_views)
