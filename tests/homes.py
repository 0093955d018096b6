"""Homes for the tests that run the whole product, and ways to look into them."""

import csv
import io
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import duckdb
import psutil

from prereq.core.home import Home
from prereq.demo.sample import write_sample
from prereq.steps import check
from prereq.steps.apply_reviews import apply_reviews
from prereq.steps.ask_language_model import ask_language_model
from prereq.steps.build_marts import build_marts
from prereq.steps.derive_labels import derive_labels
from prereq.steps.extract_features import extract_features
from prereq.steps.gate import gate
from prereq.steps.load_dumps import load_dumps, pending_dumps
from prereq.steps.parse_books import parse_books, pending_books
from prereq.steps.publish_release import publish_release
from prereq.steps.read_collection import read_collection
from prereq.steps.run import Run
from prereq.steps.survey import survey
from prereq.steps.train import train
from prereq.steps.transcribe import pending_captions, read_captions

PREREQ = [sys.executable, "-m", "prereq"]
NEVER = 'schedule = "0 0 29 2 *"\n'  # so that no scheduled run joins a test
SCHOOL = "sources/collections/school"
# In the order of the DAG.
STEPS = [
    read_collection,
    ask_language_model,
    apply_reviews,
    check.check_ingest,
    derive_labels,
    check.check_labels,
    extract_features,
    train,
    check.check_scores,
    build_marts,
    check.check_marts,
    gate,
    publish_release,
]


def prereq(home, *arguments, status=0, **options):
    done = subprocess.run([*PREREQ, *map(str, arguments), "--home", home], capture_output=True, text=True, **options)
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def night(root, accept=False):
    """A run in this process, without Airflow, OCR or speech recognition. Gives the run, or None on a quiet night."""
    if run_id := survey(Home(root), accept):
        run = Run.open(Home(root), run_id, "every step")
        load_dumps(run, pending_dumps(run))
        parse_books(run, pending_books(run))
        read_captions(run, pending_captions(run))
        run_from(read_collection, run)
        return run


def run_from(first, run):
    """A step and those after it. Gives whether there is a new release."""
    return [step(run) for step in STEPS[STEPS.index(first) :]][-1]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def school_home(root, models='["combined"]'):
    """The demo's labelled collection, less the recordings that would need a speech model."""
    write_sample(root)
    shutil.rmtree(root / "sources/collections/biology")
    write(root / "prereq.toml", f"{NEVER}models = {models}\n")
    for video in list((root / SCHOOL).rglob("*.mp4")):
        if not any(file != video for file in video.parent.glob(f"{video.stem}.*")):
            video.unlink()
    return root


def copy(home, target):
    return shutil.copytree(home, target, symlinks=True)


def query(home, sql, *values):
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as connection:
        return connection.execute(sql, values).fetchall()


def contents(home):
    """Every table but those that tell one release from another, and the clickstream."""
    tables = [name for (name,) in query(home, "select table_name from duckdb_tables()")]
    names = sorted({*tables, "clickstream"} - {"release", "previous_edges"})
    return {name: query(home, f"select row::varchar from {name} as row order by all") for name in names}


def live(home):
    return query(home, "select id from release")[0][0]


def scores(home, pairs, *options):
    sheet = home / "pairs.csv"
    with sheet.open("w") as file:
        csv.writer(file).writerows([("collection", "level", "prerequisite", "dependent"), *pairs])
    done = prereq(home, "score", sheet, *options)
    return [float(row["score"]) for row in csv.DictReader(io.StringIO(done.stdout))], done.stderr


@contextmanager
def running(home, *arguments, **options):
    """A command of which nothing outlives the block."""
    process = subprocess.Popen([*PREREQ, *map(str, arguments), "--home", home], **options)
    try:
        yield process
    finally:
        kill(process)


def kill(process):
    """SIGKILL for the process and all its children."""
    with suppress(psutil.NoSuchProcess):
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


def wait_for(condition, seconds=600, pause=0.5):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return answer


def wait_for_task(home, task):
    """Returns as `prereq run` starts the task."""
    log = home / "cache/airflow.log"
    wait_for(lambda: log.exists() and re.search(rf"starting task_id=(\w+\.)?{task} ", log.read_text()), pause=0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
