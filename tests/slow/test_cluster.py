"""CeleryExecutor on PostgreSQL and Redis, with a CPU worker and a GPU worker on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from homes import contents, free_port, kill, running, wait_for
from servers import airflow

pytestmark = pytest.mark.slow


@pytest.fixture
def database():
    programs, port = max(Path("/usr/lib/postgresql").glob("*/bin")), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as data:
        shutil.chown(data, user or os.geteuid())

        def call(program, *arguments):
            subprocess.run([programs / program, "-D", data, *arguments], user=user, cwd=data, check=True)

        call("initdb", "--username=airflow", "--auth=trust", "--encoding=UTF8", "--no-sync")
        call("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {data} -F")
        yield f"postgresql+psycopg://airflow@127.0.0.1:{port}/postgres"
        call("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def broker(tmp_path):
    port = free_port()
    with subprocess.Popen(
        ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""], cwd=tmp_path
    ) as redis:
        yield f"redis://127.0.0.1:{port}/0"
        redis.terminate()


def test_the_result_is_that_of_one_machine_though_a_worker_is_killed(night, home, database, broker, monkeypatch):
    monkeypatch.setenv("AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT", "45")  # the default is five minutes
    cluster = ["--database", database, "--broker", broker]
    with airflow(home, *cluster) as server:
        server.trigger()
        worker = ["worker", *cluster, "--api-url", server.url, "--queue"]
        with running(home, *worker, "default"):
            with running(home, *worker, "gpu") as doomed:
                wait_for(lambda: server.tasks(task_id="train.train", state="running"), pause=1)
                kill(doomed)
            assert contents(home) == night.before
            with running(home, *worker, "gpu"):
                assert [run["state"] for run in server.settle()] == ["success"]
        trainings = server.tasks(task_id="train.train")
    assert {task["rendered_map_index"] for task in trainings} == {"other", "school"}
    assert {task["queue"] for task in trainings} == {"gpu"}
    assert max(task["try_number"] for task in trainings) > 1
    assert contents(home) == night.after
