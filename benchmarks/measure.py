"""Times a command as a user would run it."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil


def timed(title: str, *arguments: object, env: dict[str, str] | None = None) -> float:
    """Run `prereq`, and print the seconds and the peak memory of it and its children together."""
    started, peak = time.monotonic(), 0
    command = psutil.Popen([sys.executable, "-m", "prereq", *map(str, arguments)], stdout=subprocess.DEVNULL, env=env)
    while True:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(part.memory_info().rss for part in [command, *command.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            status = command.wait(0.2)
            break
    seconds = time.monotonic() - started
    print(f"{title:44}{seconds:8.1f} s{peak / 1e6:8.0f} MB" + (f"  FAILED ({status})" if status else ""), flush=True)
    return seconds
