"""Times a command as a user would run it."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def timed(title: str, *arguments: object, env: dict[str, str] | None = None) -> float:
    """Run `prereq`, and print the seconds, the CPU seconds and the peak memory of it and its children together."""
    started, cpu, peak = time.monotonic(), _cpu_seconds(), 0
    command = psutil.Popen([sys.executable, "-m", "prereq", *map(str, arguments)], stdout=subprocess.DEVNULL, env=env)
    while True:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(part.memory_info().rss for part in [command, *command.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            status = command.wait(min(2, 0.2 + (time.monotonic() - started) / 20))  # looking costs CPU too
            break
    if status:
        sys.exit(f"{title}: prereq exited with {status}")
    seconds, cpu = time.monotonic() - started, _cpu_seconds() - cpu
    print(f"{title:44}{seconds:8.1f} s{cpu:8.1f} CPU s{peak / 1e6:8.0f} MB", flush=True)
    return seconds


def _cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system
