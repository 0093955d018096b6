"""`prereq up`, a client for it, and a mail server."""

import email
import email.policy
import json
import socketserver
import subprocess
import threading
from contextlib import contextmanager

import httpx

from homes import free_port, running, wait_for

NIGHTLY, MONTHLY = "prereq_nightly", "prereq_clickstream"


class Airflow:
    def __init__(self, home, url, process):
        self.home, self.url, self.process = home, url, process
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
        self.api.post(f"/dags/{NIGHTLY}/dagRuns", json={"logical_date": None}).raise_for_status()

    def runs(self, dag=NIGHTLY):
        return self.api.get(f"/dags/{dag}/dagRuns", params={"order_by": "id"}).json()["dag_runs"]

    def tasks(self, dag=NIGHTLY, **filters):
        return self.api.get(f"/dags/{dag}/dagRuns/~/taskInstances", params=filters).json()["task_instances"]

    def log(self, task):
        """The lines of a task's last try."""
        path = "/dags/{dag_id}/dagRuns/{dag_run_id}/taskInstances/{task_id}/logs/{try_number}".format(**task)
        return self.api.get(path, params={"map_index": task["map_index"]}).json()["content"]

    def settle(self, is_expected=lambda runs: runs, dag=NIGHTLY):
        """Wait until the runs that are expected have ended, and give them."""

        def ended():
            runs = self.runs(dag)
            return is_expected(runs) and all(run["state"] in ("success", "failed") for run in runs) and runs

        return wait_for(ended, seconds=1500, pause=3)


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


class _Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(email.message_from_bytes(data, policy=email.policy.default))
            self.wfile.write(b"250 ok\r\n")


@contextmanager
def mailbox():
    """The messages that have arrived, and the Airflow connection that sends them here."""
    with socketserver.TCPServer(("127.0.0.1", 0), _Mailbox) as server:
        server.received = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.received, f"smtp://127.0.0.1:{server.server_address[1]}?disable_ssl=true&disable_tls=true"
        server.shutdown()
