"""Loads the clickstream dumps that are new, and says which months a run works with."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from prereq.core.errors import UnavailableError
from prereq.core.manifest import Partition
from prereq.ingest.clickstream import dump
from prereq.steps import dumps, file_progress
from prereq.steps.failures import STOPPED
from prereq.steps.run import Run

log = logging.getLogger(__name__)


class Months(NamedTuple):
    partitions: list[Partition]
    rejected: dict[str, str]  # source path: reason
    is_incomplete: bool  # whether the next run should look again


def pending_dumps(run: Run) -> list[str]:
    return [source.path for source in run.dumps if source.fault or not dumps.folder(run.home, source).exists()]


def plan_dumps(run: Run) -> list[str]:
    """The pending ones, which progress is then counted through."""
    paths = pending_dumps(run)
    file_progress.plan(
        run, {dumps.folder(run.home, source): source.size for source in run.dumps if source.path in paths}
    )
    return paths


def load_dumps(run: Run, paths: Sequence[str]) -> None:
    for source in (source for source in run.dumps if source.path in paths):
        log.info("Loading %s", source.path)
        with (
            file_progress.counted(run, dumps.folder(run.home, source), "Loading dumps"),
            run.failures.attempt(source.path),
        ):
            if source.fault:
                raise UnavailableError(source.fault)
            dumps.ensure_loaded(run.home, source)


def loaded_months(run: Run) -> Months:
    """A month whose dump could not be loaded this time, or has vanished, keeps what it had."""
    unloaded = {path: run.failures.reason(path) or STOPPED for path in pending_dumps(run)}
    vanished = vanished_months(run)
    unloaded |= {month.path: run.failures.reason(month.path) or "" for month in vanished}
    previous = run.live.partitions if run.live else []
    loaded, rejected = dumps.partitions(run.home, (s for s in run.dumps if s.path not in unloaded), previous)
    kept = [old for old in previous if old in vanished or (old.path in unloaded and old.folder(run.home).exists())]
    by_month = {(partition.wiki, partition.month): partition for partition in loaded + kept}
    return Months([by_month[month] for month in sorted(by_month)], rejected | unloaded, bool(unloaded))


def vanished_months(run: Run) -> list[Partition]:
    """The live months whose dumps are missing, where they are too many for an ordinary edit."""
    live = run.live.partitions if run.live else []
    present = {dump.identify(source.path.rpartition("/")[2]) for source in run.dumps}
    gone = [month for month in live if (month.wiki, month.month) not in present]
    is_empty = not any(path.startswith("sources/") for path in run.read_sources)
    return gone if not run.accept and (is_empty or len(gone) > max(1, len(live) / 2)) else []
