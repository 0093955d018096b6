"""Runs dbt in a child process, which keeps its imports and its lock on the database out of ours."""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

from prereq.core.errors import UnavailableError

_QUIET = ("--quiet", "--no-use-colors", "--log-level-file", "none")
# dbt would spend a quarter of its time collecting garbage. The call is PR_SET_PDEATHSIG, so it dies with its parent.
_PRELUDE = "import ctypes, gc, signal; gc.disable(); ctypes.CDLL(None).prctl(1, signal.SIGKILL)"
_ONCE = (sys.executable, "-P", "-c", f"{_PRELUDE}; from dbt.cli.main import cli; cli(prog_name='dbt')")
_WORKER = (sys.executable, "-P", "-c", f"{_PRELUDE}; from prereq.core.dbt_worker import serve; serve()")

_turn = Lock()


class DbtError(UnavailableError):
    """dbt does not tell a lack of memory or disk from a fault in the SQL, so a task is retried for either."""


def run(arguments: Sequence[str], project: Path, seconds: float | None = None) -> None:
    """Run one command on the project in a folder, and raise what it printed if it fails."""
    try:
        done = subprocess.run(
            [*_ONCE, *arguments, *_QUIET],
            cwd=project,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired as error:
        raise DbtError(f"dbt was stopped after {seconds:g} seconds.") from error
    if done.returncode:
        raise DbtError(f"dbt failed: {done.stdout.strip()[-2000:] or f'it ended with status {done.returncode}.'}")


def run_in_terminal(arguments: Sequence[str], project: Path) -> int:
    return subprocess.call([*_ONCE, *arguments], cwd=project, env=_environment())


def warm_up() -> None:
    """Let the worker import dbt and parse the project while this process does other work."""
    with _turn:
        _worker(os.getpid())


def invoke(arguments: Sequence[str], folder: Path) -> None:
    """Run a command on prereq's own project, with `folder` as the working folder. One worker serves every call."""
    with _turn:
        if _worker(os.getpid()).poll() is not None:
            _worker.cache_clear()
        worker = _worker(os.getpid())
        assert worker.stdin and worker.stdout
        try:
            print(json.dumps([str(folder.absolute()), list(arguments)]), file=worker.stdin, flush=True)
            failure = json.loads(worker.stdout.readline())
        except BaseException as error:
            # Its answer to an interrupted call would be taken for that of the next.
            _stop(worker)
            if isinstance(error, BrokenPipeError | json.JSONDecodeError):
                raise ChildProcessError(f"dbt ended with status {worker.wait()}. Memory may have run out.") from error
            raise
    if failure:
        raise DbtError(f"dbt failed: {failure}")


@cache
def _worker(_parent: int) -> "subprocess.Popen[str]":
    """A forked process gets one of its own."""
    environment = _environment() | {"PYTHONWARNINGS": "ignore"}  # or dbt's semaphores are reported as it is stopped
    pipe = subprocess.PIPE
    worker = subprocess.Popen(_WORKER, stdin=pipe, stdout=pipe, env=environment, text=True)
    atexit.register(_stop, worker)
    return worker


def _stop(worker: "subprocess.Popen[str]") -> None:
    worker.kill()
    worker.wait()


def _environment() -> dict[str, str]:
    """A dbt engineer's shell may point dbt at another project, target or state."""
    kept = {
        name: text for name, text in os.environ.items() if name.startswith("DBT_ENV_") or not name.startswith("DBT_")
    }
    return kept | {"DO_NOT_TRACK": "1"}
