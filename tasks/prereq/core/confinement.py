"""For a child process that gives a file to a native library, which can crash, hang or take all the memory."""

import resource
import signal
from contextlib import suppress

from prereq.core.errors import RejectedError

MAX_MEMORY = 2 << 30  # stops a small file that inflates without end

# The signals that a process brings on itself. Any other came from outside and says nothing about the file.
_CRASHES = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGTRAP}


def confine(seconds: int) -> None:
    """Sets limits on the whole process, so call it only in one that is made for this file."""
    # The alarm ends a hang inside the library, even when the parent has been killed.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(seconds)
    for kind, limit in {resource.RLIMIT_DATA: MAX_MEMORY, resource.RLIMIT_CORE: 0}.items():
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))


def check_exit(status: int, subject: str, *, late: str, crashed: str) -> None:
    """Reject `subject` if it is to blame for the way that its process ended."""
    if -status == signal.SIGALRM:
        raise RejectedError(f"{subject} {late}.")
    if -status in _CRASHES:
        raise RejectedError(f"{subject} {crashed} ({signal.Signals(-status).name}).")
    if status:
        raise ChildProcessError(f"The process reading {subject} ended with status {status}.")
