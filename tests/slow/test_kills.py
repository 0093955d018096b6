"""SIGKILL at seeded moments of every stage."""

import random
import re
import subprocess
import time
from datetime import datetime

import pytest

from homes import contents, kill, prereq, running, wait_for_task

pytestmark = pytest.mark.slow

TASKS = ["survey", "load_dumps", "parse_books", "read_captions", "read_collection", "apply_reviews", "derive_labels"]
TASKS += ["extract_features", "train", "build_marts", "check_marts"]
MOMENTS = [*TASKS, *["publish_release"] * 5]


def duration(log, task):
    lines = re.findall(rf"^(\S+) .*\[DAG TEST\] (?:starting|end task) task_id=(?:\w+\.)?{task} ", log, re.MULTILINE)
    return (datetime.fromisoformat(lines[1]) - datetime.fromisoformat(lines[0])).total_seconds()


@pytest.mark.parametrize(("seed", "task"), list(enumerate(MOMENTS)))
def test_a_killed_run_loses_nothing(night, home, seed, task):
    with running(home, "run", stderr=subprocess.DEVNULL) as process:
        wait_for_task(home, task)
        time.sleep(random.Random(seed).random() * duration(night.log, task))
        kill(process)
    assert contents(home) in (night.before, night.after)
    prereq(home, "run")
    assert contents(home) == night.after
