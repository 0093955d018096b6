"""Runs the nightly DAG once in this process, with no server."""

import gc
import logging
import os
import runpy
import shutil
import signal
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from prereq.core import bundled
from prereq.core.files import atomic
from prereq.core.home import USER_CACHE, Home
from prereq.core.settings.root import load_settings
from prereq.orchestration import environment

log = logging.getLogger(__name__)


def run_once(home: Home) -> bool:
    """Whether every collection is up to date. Airflow is configured on import, so a process can call this once."""
    settings = load_settings(home)
    home.require_sources()
    # Airflow would take Ctrl-C for one task's failure and go on. A run is safe to kill at any moment.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    log.info("Starting Airflow")
    # Airflow, Great Expectations and torch make millions of lasting objects as they load. Collect less often.
    gc.set_threshold(200_000, 20, 100)
    # A database of its own, and a new one each time, keeps this run apart from the scheduler and from killed runs.
    with _turn(home), tempfile.TemporaryDirectory() as scratch, _airflow_output_to(home.cache / "airflow.log"):
        chosen = environment.without_airflow_settings() | environment.common(home, settings, Path(scratch), retries=0)
        os.environ.clear()
        os.environ.update(chosen)
        with _keeping_our_log():
            _create_database(Path(scratch) / "airflow.db")
            dag = runpy.run_path(str(bundled.DAGS / "nightly.py"))["nightly"]
        return dag.test().state == "success"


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


@contextmanager
def _airflow_output_to(file: Path) -> Iterator[None]:
    """Airflow logs to standard output, even at exit. So it keeps that descriptor, and results get a new one."""
    results = os.fdopen(os.dup(1), "w", buffering=1, encoding=sys.stdout.encoding)
    with file.open("w") as target:
        os.dup2(target.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        sys.stdout = results


@contextmanager
def _keeping_our_log() -> Iterator[None]:
    """Importing Airflow resets logging."""
    ours = logging.getLogger("prereq")
    handlers = list(ours.handlers)
    yield
    ours.handlers, ours.propagate = handlers, False


def _create_database(database: Path) -> None:
    empty = USER_CACHE / f"airflow-{version('apache-airflow-core')}.db"
    if empty.exists():
        shutil.copyfile(empty, database)
        return
    from airflow.utils.db import initdb

    initdb()
    with atomic(empty) as draft, closing(sqlite3.connect(database)) as connection:
        connection.execute("vacuum into ?", [str(draft)])
