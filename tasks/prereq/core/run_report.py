"""What a run did to each collection, kept for operators."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from prereq.core.files import write_text
from prereq.core.home import Home

KEPT = 60


class CollectionReport(BaseModel):
    name: str
    outcome: Literal["unchanged", "rebuilt", "held back", "failed", "removed"]
    reason: str = ""  # why it was rebuilt, what would be lost, or what failed
    edges_gained: int = 0
    edges_lost: int = 0


class RunReport(BaseModel):
    started_at: datetime
    ended_at: datetime
    dag_run: str | None = None  # its id in the scheduler's Airflow. `prereq run` has none
    error: str | None = None  # why it stopped before it came to publishing
    release: str | None = None  # the live one when the run ended
    is_published: bool = False  # whether this run made it
    collections: list[CollectionReport] = []
    warnings: dict[str, str] = {}  # source path: reason


class DagRun(NamedTuple):
    """A run that has ended, as Airflow knows it."""

    id: str
    started_at: datetime
    ended_at: datetime
    is_failed: bool


def save(home: Home, report: RunReport) -> None:
    write_text(_file(home, report), report.model_dump_json(indent=1))
    for old in sorted(home.run_reports.glob("*.json"))[:-KEPT]:
        old.unlink(missing_ok=True)


def recent(home: Home) -> list[RunReport]:
    """Newest first."""
    files = sorted(home.run_reports.glob("*.json"), reverse=True)
    return [RunReport.model_validate_json(file.read_bytes()) for file in files]


def save_failure(home: Home, started_at: datetime, error: str, dag_run: str | None = None) -> None:
    save(home, RunReport(started_at=started_at, ended_at=datetime.now(UTC), dag_run=dag_run, error=error))


def close_foreground(home: Home, started_at: datetime, error: str) -> None:
    """Leave one report of a `prereq run`, with its whole time. `error` is used if the run wrote none."""
    own = [report for report in recent(home) if report.ended_at >= started_at and not report.dag_run]
    if not own:
        return save_failure(home, started_at, error)
    save(home, own[0].model_copy(update={"started_at": started_at, "ended_at": datetime.now(UTC)}))
    for report in own:
        _file(home, report).unlink(missing_ok=True)


def with_dag_runs(reports: list[RunReport], dag_runs: Iterable[DagRun]) -> list[RunReport]:
    """Newest first, with Airflow's own times, and an entry for each run that failed before it could report."""
    for run in dag_runs:
        # A retried task reports again. So does a cleared one, but clearing moves the run's start.
        own = [report for report in reports if report.dag_run == run.id and report.ended_at >= run.started_at]
        reports = [report for report in reports if report not in own]
        if own:
            reports.append(own[0].model_copy(update={"started_at": run.started_at, "ended_at": run.ended_at}))
        elif run.is_failed:
            error = "The log of its red task gives the cause."
            reports.append(RunReport(started_at=run.started_at, ended_at=run.ended_at, dag_run=run.id, error=error))
    return sorted(reports, key=lambda report: report.ended_at, reverse=True)[:KEPT]


def _file(home: Home, report: RunReport) -> Path:
    return home.run_reports / f"{report.ended_at:%Y%m%dT%H%M%S.%f}.json"
