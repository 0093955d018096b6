"""After each fault the live warehouse is whole, and the next run ends as an undisturbed one does."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from homes import SCHOOL, contents, copy, free_port, prereq, query, running, wait_for, wait_for_task, write

pytestmark = pytest.mark.slow


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", tmp_path]).returncode:
        pytest.skip("mounting a small disk needs root")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.parametrize("task", ["survey", "derive_labels", "publish_release"])
def test_a_full_disk(night, small_disk, task):
    home, ballast = copy(night.home, small_disk / "home"), small_disk / "ballast"
    with running(home, "run", stderr=subprocess.PIPE, text=True) as process:
        wait_for_task(home, task)
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free - 200_000)
        said = process.communicate(timeout=600)[1]
    assert process.returncode == 1
    assert "No space left on device" in said
    assert contents(home) == night.before
    ballast.unlink()
    prereq(home, "run")
    assert contents(home) == night.after


def test_two_runs_at_once(night, home):
    with running(home, "run") as one, running(home, "run") as other:
        assert (one.wait(600), other.wait(600)) == (0, 0)
    assert contents(home) == night.after
    assert len(list(home.glob("releases/*/manifest.json"))) == 2


def test_a_sheet_that_changes_during_the_run(night, home):
    sheet = home / SCHOOL / "concept_labels.csv"
    whole = sheet.read_bytes()
    sheet.write_bytes(whole[: len(whole) // 2])
    with running(home, "run", stderr=subprocess.PIPE, text=True) as process:
        wait_for_task(home, "anything_changed")
        sheet.write_bytes(whole)
        assert "changed during the run" in process.communicate(timeout=600)[1]
    assert query(home, "select collection, is_current from collections order by 1") == [
        ("other", True),
        ("school", False),
    ]
    assert query(home, "select count(*) from concepts where collection = 'school'") == [(2,)]
    prereq(home, "run")
    assert contents(home) == night.after


def test_an_unreachable_hub(night, home, tmp_path):
    offline = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    failed = prereq(home, "run", status=1, env=offline | {"XDG_CACHE_HOME": str(tmp_path / "no models")})
    assert "downloading it failed" in failed.stderr
    assert query(home, "select count(*) from concepts where collection = 'school'") == [(2,)]
    prereq(home, "run", env=offline)
    assert contents(home) == night.after
    assert "dimensions" in prereq(home, "doctor", env=offline | {"HF_HUB_OFFLINE": "0"}).stdout


def _is_sandbox(process):
    with suppress(psutil.Error):
        return "prereq.core.sandbox" in " ".join(process.cmdline())


def test_a_collection_that_runs_out_of_memory_stops_no_other(night, home):
    write(home / "sources/collections/huge/concepts.csv", "concept\n" + "".join(f"idea {n}\n" for n in range(2000)))
    with running(home, "run", stderr=subprocess.PIPE, text=True) as process:
        wait_for(
            lambda: (
                (home / "cache/airflow.log").exists()
                and "task_id=train.train map_index=0" in (home / "cache/airflow.log").read_text()
            ),
            pause=0.02,
        )
        (airflow,) = psutil.Process(process.pid).children()
        killed = set()
        while len(killed) < 2:  # the task is retried once
            trainers = wait_for(lambda: [child for child in airflow.children() if _is_sandbox(child)], pause=0.05)
            killed |= {trainer.pid for trainer in trainers}
            trainers[0].kill()
        said = process.communicate(timeout=600)[1]
    assert process.returncode == 1
    assert "huge: Its training was stopped by SIGKILL" in said
    assert contents(home)["edges"] == night.after["edges"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_run(night, home, stop):
    with running(home, "run", stderr=subprocess.DEVNULL) as process:
        wait_for_task(home, "derive_labels")
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        assert process.wait(60) == -stop
        wait_for(lambda: not any(map(_is_alive, family)), seconds=30)
    assert contents(home) == night.before


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
