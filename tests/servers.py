"""`prereq up` and a client for it."""

import json
import subprocess
from contextlib import contextmanager

import httpx

from homes import free_port, running, wait_for


class Airflow:
    def __init__(self, home, url, process):
        self.url, self.process = url, process
        self.login = dict(
            zip(
                ["username", "password"],
                *json.loads((home / "airflow/passwords.json").read_text()).items(),
                strict=True,
            )
        )
        token = httpx.post(f"{url}/auth/token", json=self.login, timeout=120).json()["access_token"]
        self.api = httpx.Client(base_url=f"{url}/api/v2", headers={"Authorization": f"Bearer {token}"}, timeout=120)
        wait_for(lambda: self.api.get("/dags").json()["total_entries"] == 2)

    def trigger(self):
        self.api.post("/dags/prereq_nightly/dagRuns", json={"logical_date": None}).raise_for_status()

    def runs(self):
        return self.api.get("/dags/prereq_nightly/dagRuns", params={"order_by": "id"}).json()["dag_runs"]

    def tasks(self):
        return self.api.get("/dags/prereq_nightly/dagRuns/~/taskInstances").json()["task_instances"]

    def settle(self, is_expected=lambda runs: runs):
        """Wait until the nightly runs that are expected have ended, and give them."""

        def ended():
            runs = self.runs()
            return is_expected(runs) and all(run["state"] in ("success", "failed") for run in runs) and runs

        return wait_for(ended, seconds=900, pause=3)


@contextmanager
def airflow(home, *options):
    port = free_port()
    with running(home, "up", "--port", port, *options, stderr=subprocess.PIPE, text=True) as process:
        said = []
        for line in process.stderr:
            said.append(line)
            if line.startswith("Log in"):
                break
        assert process.poll() is None, said
        yield Airflow(home, f"http://127.0.0.1:{port}", process)
