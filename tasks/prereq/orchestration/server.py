"""Starts Airflow's long-running parts and stops them together."""

import json
import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock

from prereq.core import bundled, manifest
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.orchestration import environment

_USER = "admin"
_WEEK = 7 * 86_400

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cluster:
    database: str
    broker: str
    api_url: str | None  # where workers on other machines reach the API server


def serve(home: Home, host: str, port: int, cluster: Cluster | None) -> None:
    """The scheduler, the DAG processor and the UI. Without a cluster, the scheduler runs the tasks itself."""
    with ExitStack() as stack:
        env = _environment(home, host, port, cluster)
        try:
            stack.enter_context(FileLock(home.airflow / "up.lock", blocking=False))
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except TimeoutError:
            raise UserError(f"`prereq up` is already running in {home.root}.") from None
        except OSError as error:
            raise UserError(f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port.") from None
        log.info("Preparing Airflow's database")
        if _start(home, "setup", ["prereq.orchestration.setup"], env, stack).wait():
            cause = "".join((home.airflow / "setup.log").read_text().splitlines()[-1:])
            raise UserError(f"Airflow could not be set up. {home.airflow / 'setup.log'} ends: {cause}")
        parts = {"api-server": _start(home, "api-server", ["airflow", "api-server"], env, stack)}
        while not _answers(_local_url(host, port)):  # a task that started sooner could not report to it
            _check(home, parts)
        for command in [["scheduler", "--skip-serve-logs"], ["dag-processor"]]:
            parts[command[0]] = _start(home, command[0], ["airflow", *command], env, stack)
        log.info("Airflow is at %s. Stop it with Ctrl-C.", _local_url(host, port))
        log.info("Log in as %s, with the password in %s.", _USER, home.airflow / "passwords.json")
        while True:
            _check(home, parts)


def work(home: Home, cluster: Cluster, queues: Sequence[str], concurrency: int) -> None:
    """A Celery worker. Task logs go to the shared home, so it serves none."""
    name = f"{'-'.join(queues)}-{os.getpid()}@{socket.gethostname()}"
    command = ["airflow", "celery", "worker", "--skip-serve-logs", "--celery-hostname", name]
    command += ["--queues", ",".join(queues), "--concurrency", str(concurrency)]
    with ExitStack() as stack:
        env = _environment(home, "127.0.0.1", 8080, cluster)
        command += ["--pid", str(home.airflow / f"{name}.pid")]
        worker = _start(home, name, command, env, stack)
        log.info("Working on the queues: %s. Stop with Ctrl-C.", ", ".join(queues))
        while True:
            _check(home, {name: worker})


def _environment(home: Home, host: str, port: int, cluster: Cluster | None) -> dict[str, str]:
    manifest.newest(home)  # refuses a newer format
    keys = _secrets(home)
    api_url = cluster.api_url if cluster and cluster.api_url else _local_url(host, port)
    # The first group are only defaults, which the user's AIRFLOW__ variables may change.
    env = environment.options(
        core__parallelism=32 if cluster else 2,
        api__workers=1,
        dag_processor__parsing_processes=1,
        dag_processor__min_file_process_interval=300,
        workers__execution_api_timeout=60,  # training leaves the API server little CPU
        # A batch may wait behind hours of speech, and then take hours itself. By default the scheduler would fail one
        # that has been queued for 30 minutes, and Redis would deliver one again that has run for a day.
        scheduler__task_queued_timeout=_WEEK,
        celery_broker_transport_options__visibility_timeout=_WEEK,
        # Libraries' progress notes would bury ours, which plugins/task_logs.py lets through.
        logging__logging_level="WARNING",
        logging__namespace_levels="task=INFO",
    )
    # Airflow logs whatever a task writes to standard error as an error.
    env |= {"TQDM_DISABLE": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "TRANSFORMERS_VERBOSITY": "error"}
    env |= os.environ | environment.common(home, load_settings(home), home.airflow, retries=2)
    env |= environment.options(
        api__host=host,
        api__port=port,
        api__secret_key=keys["api"],
        api_auth__jwt_secret=keys["jwt"],
        core__fernet_key=keys["fernet"],
        core__execution_api_server_url=f"{api_url.rstrip('/')}/execution/",
        core__plugins_folder=bundled.PLUGINS,
        core__simple_auth_manager_all_admins=False,
        core__simple_auth_manager_users=f"{_USER}:admin",
        core__simple_auth_manager_passwords_file=home.airflow / "passwords.json",
    )
    if cluster:
        env |= environment.options(
            core__executor="CeleryExecutor",
            database__sql_alchemy_conn=cluster.database,
            celery__broker_url=cluster.broker,
        )
    return env | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{env.get('PATH', '')}"}


def _secrets(home: Home) -> dict[str, str]:
    """Made once per home and shared by all its machines. Airflow's own password file would be world-readable."""
    home.airflow.mkdir(exist_ok=True)
    home.airflow.chmod(0o700)
    fresh = {
        "keys.json": {name: secrets.token_urlsafe(32) + "=" for name in ("api", "fernet")}
        | {"jwt": secrets.token_urlsafe(64)},
        "passwords.json": {_USER: secrets.token_urlsafe(18)},
    }
    with FileLock(home.airflow / "secrets.lock"):
        for name, content in fresh.items():
            if not (home.airflow / name).exists():
                write_text(home.airflow / name, json.dumps(content))
            (home.airflow / name).chmod(0o600)
    return json.loads((home.airflow / "keys.json").read_text())


def _start(home: Home, name: str, command: list[str], env: dict[str, str], stack: ExitStack) -> subprocess.Popen:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the stack unwinds
    output = stack.enter_context((home.airflow / f"{name}.log").open("w"))
    process = subprocess.Popen([sys.executable, "-P", "-m", *command], env=env, stdout=output, stderr=output)
    stack.callback(_stop, process)
    return process


def _stop(process: subprocess.Popen) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(20)
    process.kill()


def _check(home: Home, parts: dict[str, subprocess.Popen]) -> None:
    time.sleep(0.5)
    for name, process in parts.items():
        if process.poll() is not None:
            raise UserError(f"Airflow's {name} stopped. See {home.airflow / name}.log.")


def _local_url(host: str, port: int) -> str:
    return str(httpx.URL(scheme="http", host={"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port=port))


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/api/v2/monitor/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
