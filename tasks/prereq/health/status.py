"""Whether the live release is fresh and complete."""

import time
from collections.abc import Iterator

from prereq.core import manifest, run_report
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.health.finding import CRITICAL, OK, WARNING, Finding
from prereq.ingest.clickstream.download import missing_months
from prereq.publish.releases import analysts


def examine(home: Home, max_hours: float) -> Iterator[Finding]:
    try:
        yield from _findings(home, max_hours)
    except UserError as error:
        yield Finding(CRITICAL, "home", str(error))


def _findings(home: Home, max_hours: float) -> Iterator[Finding]:
    live = manifest.read(home.live_release())
    yield Finding(OK, "release", f"{live.id}, by prereq {live.code_version}. Collections: {len(live.collections)}")
    if (newest := manifest.release_folders(home)[-1].name) != live.id:
        yield Finding(WARNING, "release", f"Rolled back. The newest is {newest}.")
    if not home.warehouse.exists():
        yield Finding(CRITICAL, "warehouse", "warehouse.duckdb is missing. `prereq run` puts it back.")
    if analysts.is_edited(home):
        yield Finding(
            WARNING, "warehouse", "Someone has written to warehouse.duckdb. `prereq run` sets that file aside."
        )
    for copy in analysts.edited_copies(home):
        yield Finding(OK, "warehouse", f"A copy that someone wrote to is kept as {copy}.")

    ended = home.last_run if home.last_run.exists() else home.live_pointer
    hours = (time.time() - ended.stat().st_mtime) / 3600
    yield Finding(OK if hours <= max_hours else CRITICAL, "freshness", f"The last run ended {hours:.1f} hours ago.")
    for last in run_report.recent(home)[:1]:
        if last.error:
            yield Finding(CRITICAL, "run", f"The last run failed. {last.error}")
    for name, problem in live.problems.items():
        yield Finding(CRITICAL, "collection", f"{name}: {problem}")
    for name, build in live.collections.items():
        if build.unanswered:
            yield Finding(WARNING, "language model", f"{name}: {build.unanswered}")
    for model, reason in live.broken_models.items():
        yield Finding(WARNING, "dbt", f"{model}: {reason}")
    for path, reason in live.warnings.items():
        yield Finding(WARNING, "rejected", f"{path}: {reason}")
    for loaded in live.partitions:
        if loaded.doubt:
            yield Finding(WARNING, "clickstream", f"{loaded.path}: {loaded.doubt}")
    for wiki, month in missing_months(home, load_settings(home).clickstream):
        yield Finding(WARNING, "clickstream", f"{wiki} {month} is missing.")
