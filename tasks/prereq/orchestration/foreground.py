"""Runs the nightly DAG once with no server."""

import logging
import os
import runpy
import shutil
import signal
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from prereq.core import bundled, dbt, run_report, sandbox
from prereq.core.errors import UserError
from prereq.core.files import atomic
from prereq.core.home import USER_CACHE, Home
from prereq.core.settings.root import Settings, load_settings
from prereq.orchestration import environment

log = logging.getLogger(__name__)


def run_once(home: Home, accept: bool) -> bool:
    """Whether every collection is up to date."""
    home.require_sources()
    # A run is safe to kill at any moment. Airflow takes SIGINT and SIGTERM for one task's failure and goes on, so it
    # gets a process of its own, which dies with this one.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with _turn(home), _reported(home), tempfile.TemporaryDirectory() as scratch:
        settings = load_settings(home)
        if settings.clickstream.download:
            from prereq.steps.monthly import download_missing  # slow to import

            download_missing(home)
        log.info("Starting Airflow")
        run = partial(_run_dag, home, settings, Path(scratch), accept)
        try:
            return sandbox.call(run, "The run", sandbox.Limits(memory=None))
        except ChildProcessError as error:
            raise UserError(str(error)) from error


def _run_dag(home: Home, settings: Settings, airflow_home: Path, accept: bool) -> bool:
    dbt.warm_up()
    with (home.cache / "airflow.log").open("w") as file:
        os.dup2(file.fileno(), 1)  # Airflow logs to standard output
    chosen = environment.without_airflow_settings() | environment.common(home, settings, airflow_home, retries=1)
    chosen |= environment.options(core__dags_folder=bundled.DAGS / "nightly.py")  # the other DAG needs the plugins
    os.environ.clear()
    os.environ.update(chosen, PREREQ_FOREGROUND="1")
    # A database of its own, and a new one each time, keeps this run apart from the scheduler and from killed runs.
    _create_database(airflow_home / "airflow.db")
    dag = runpy.run_path(str(bundled.DAGS / "nightly.py"))["nightly"]
    ours = logging.getLogger("prereq")  # importing Airflow has reset logging
    ours.handlers, ours.propagate = [logging.StreamHandler()], False
    try:
        return dag.test(run_conf={"accept": accept}).state == "success"
    finally:
        sys.stdout.flush()


@contextmanager
def _reported(home: Home) -> Iterator[None]:
    """However the run ends, the page Last night lists it."""
    started, cause = datetime.now(UTC), f"Its log is {home.cache / 'airflow.log'}, until the next `prereq run`."
    try:
        yield
    except UserError as error:
        cause = str(error)
        raise
    finally:
        with suppress(OSError):  # the disk may be full
            run_report.close_foreground(home, started, cause)


@contextmanager
def _turn(home: Home) -> Iterator[None]:
    """Two runs at once would be safe, but would do the same work twice."""
    lock = FileLock(home.cache / "run.lock")
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        log.info("Waiting for another run in this home to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _create_database(database: Path) -> None:
    empty = USER_CACHE / f"airflow-{version('apache-airflow-core')}.db"
    if empty.exists():
        shutil.copyfile(empty, database)
        return
    from airflow.utils.db import initdb

    initdb()
    with atomic(empty) as draft, closing(sqlite3.connect(database)) as connection:
        connection.execute("vacuum into ?", [str(draft)])
