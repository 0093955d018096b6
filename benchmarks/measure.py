"""Times a command as a user would run it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil


def timed(title: str, *arguments: object) -> float:
    """Run `prereq`, and print the seconds, the CPU seconds and the peak memory of it and its children together."""
    started, cpu = time.monotonic(), _cpu_seconds()
    command = subprocess.Popen([sys.executable, "-m", "prereq", *map(str, arguments)], stdout=subprocess.DEVNULL)
    with watched(command.pid) as peak:
        status = command.wait()
    if status:
        sys.exit(f"{title}: prereq exited with {status}")
    seconds, cpu = time.monotonic() - started, _cpu_seconds() - cpu
    print(f"{title:44}{seconds:8.2f} s{cpu:8.1f} CPU s{peak() / 1e6:8.0f} MB", flush=True)
    return seconds


@contextmanager
def watched(pid: int) -> Iterator[Callable[[], int]]:
    """Gives the highest resident memory seen in a process and its children. Shared pages count once for each."""
    process, done, seen = psutil.Process(pid), threading.Event(), [0]

    def watch() -> None:
        while not done.wait(min(0.5, 0.02 * len(seen))):  # looking costs CPU too
            with suppress(psutil.NoSuchProcess):
                seen.append(sum(part.memory_info().rss for part in [process, *process.children(recursive=True)]))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: max(seen)
    finally:
        done.set()


def _cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system
