"""Records what a run did to each collection, for the operator's page."""

from datetime import UTC, datetime

import duckdb

from prereq.core import manifest, run_report
from prereq.core.lake_views import create_views
from prereq.core.manifest import Manifest
from prereq.core.run_report import CollectionReport, RunReport
from prereq.steps.run import Run

_NAMED = 5


def save(run: Run, live: Manifest, is_published: bool) -> None:
    """`live` is the release that the run leaves live, and `run.live` the one that it found."""
    names = sorted({*live.collections, *(run.live.collections if run.live else [])})
    doubts = {month.path: month.doubt for month in live.partitions if month.doubt}
    report = RunReport(
        started_at=run.surveyed_at,
        ended_at=datetime.now(UTC),
        dag_run=run.dag_run,
        release=live.id,
        is_published=is_published,
        collections=[_collection(run, live, name) for name in names],
        warnings=live.warnings | doubts | {f"dbt model {name}": why for name, why in live.broken_models.items()},
    )
    run_report.save(run.home, report)
    run.home.last_run.touch()


def _collection(run: Run, live: Manifest, name: str) -> CollectionReport:
    build, last = live.collections.get(name), run.last_build(name)
    if build and build.problem:
        return CollectionReport(
            name=name, outcome="held back" if build.is_held_back else "failed", reason=build.problem
        )
    if build and (build.inputs, build.cache) == (last.inputs, last.cache):
        return CollectionReport(name=name, outcome="unchanged")
    before, after = _edges(run, run.live, name), _edges(run, live, name)
    return CollectionReport(
        name=name,
        outcome="rebuilt" if build else "removed",
        reason=_why(run, live, name) if build else "Its folder is gone.",
        edges_gained=len(after - before),
        edges_lost=len(before - after),
    )


def _edges(run: Run, release: Manifest | None, name: str) -> set[tuple[str, str, str]]:
    folder = release and manifest.collection_folder(run.home.releases / release.id, name)
    if not folder or not folder.exists():
        return set()
    with duckdb.connect() as connection:
        create_views(connection, [folder], only=["edges"])
        return set(connection.execute("select level, prerequisite, dependent from edges").fetchall())


def _why(run: Run, live: Manifest, name: str) -> str:
    before, last = run.live, run.last_build(name)
    if not before or not last.inputs:
        return "It is new."
    folder = f"sources/collections/{name}/"
    differing = {path for path, _ in before.sources.items() ^ live.sources.items()} | last.waiting.keys()
    causes = [path.removeprefix(folder) for path in sorted(differing) if path.startswith(folder)]
    causes += ["the clickstream"] * (before.partitions != live.partitions)
    causes += [f"the setting {key}" for key, value in live.settings.items() if before.settings.get(key) != value]
    causes += ["prereq, a library or a pretrained model"] * (before.code_version != live.code_version)
    more = f" and {len(causes) - _NAMED} more" if len(causes) > _NAMED else ""
    return f"Changed: {', '.join(causes[:_NAMED])}{more}." if causes else "Work was left over from an earlier run."
