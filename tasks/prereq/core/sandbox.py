"""Calls a function in a child process, since a native decoder can crash, hang or take all the memory.

What the function raises is raised in the caller. A child that dies gives a `ChildProcessError` and never a rejection,
because a busy machine or a failing disk can kill it too, and a rejection would be cached.
"""

import ctypes
import gc
import logging
import os
import pickle
import resource
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import BinaryIO, NamedTuple, TypeVar

T = TypeVar("T")

MAX_MEMORY = 2 << 30  # stops a small file that inflates without end
_SET_PARENT_DEATH_SIGNAL = 1  # from Linux's prctl.h
# These libraries reserve memory for a thread on each CPU, which on a large server passes the limit before any work.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Limits(NamedTuple):
    seconds: int = 0  # for the result, or for each item of a stream. 0 is no limit
    memory: int | None = MAX_MEMORY


def call(function: Callable[[], T], subject: str, limits: Limits) -> T:
    """`function` is pickled, so make it with `partial`. `subject` begins the message if the child dies."""
    (result,) = stream(partial(_once, function), subject, limits)
    return result


def stream(function: Callable[[], Iterable[T]], subject: str, limits: Limits) -> Iterator[T]:
    """The items that `function` yields. The child works ahead while the caller uses them."""
    # -P keeps the working folder, which may hold anybody's files, off the child's import path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    environment = os.environ | _ONE_THREAD if limits.memory else None
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError), child.stdin:
                pickle.dump((function, limits), child.stdin)
            while True:
                try:
                    item, message = pickle.load(child.stdout)
                except (EOFError, pickle.UnpicklingError):
                    break
                if isinstance(message, logging.LogRecord):
                    logging.getLogger(message.name).handle(message)
                elif message:
                    raise message
                else:
                    yield item
            if status := child.wait():
                raise ChildProcessError(f"{subject} {_cause(status, limits)}.")
        finally:
            child.kill()


def _cause(status: int, limits: Limits) -> str:
    if -status == signal.SIGALRM:
        return f"was not read within the limit of {limits.seconds} seconds"
    if status > 0:
        return f"ended its process with status {status}"
    memory = f"its limit of {limits.memory / 2**30:g} GiB of memory" if limits.memory else "memory"
    return f"was stopped by {signal.Signals(-status).name}. It crashed, or ran out of {memory}"


def _once(function: Callable[[], T]) -> list[T]:
    return [function()]


class _Parent(logging.Handler):
    """The child's end of the pipe. Log records go down it too, so that they keep their levels in a task's log."""

    def __init__(self, pipe: BinaryIO) -> None:
        super().__init__()
        self._pipe, self._turn = pipe, Lock()

    def emit(self, record: logging.LogRecord) -> None:
        plain = {"msg": self.format(record), "args": None, "exc_info": None, "exc_text": None}
        self.send(None, logging.makeLogRecord(record.__dict__ | plain))

    def send(self, item: object, message: Exception | logging.LogRecord | None) -> None:
        with self._turn:
            pickle.dump((item, message), self._pipe, pickle.HIGHEST_PROTOCOL)
            self._pipe.flush()


def _serve() -> None:
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    gc.set_threshold(200_000, 20, 100)  # large libraries and tables are millions of lasting objects
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that what a library prints is not taken for an answer
    ours = logging.getLogger("prereq")
    ours.setLevel(logging.INFO)
    ours.handlers, ours.propagate = [parent := _Parent(answers)], False
    function, limits = pickle.load(sys.stdin.buffer)
    for kind, limit in {resource.RLIMIT_DATA: limits.memory, resource.RLIMIT_CORE: 0}.items():
        if limit is not None:
            with suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)  # which ends a hang inside native code too
    try:
        signal.alarm(limits.seconds)
        for item in function():
            signal.alarm(0)  # a slow caller is no fault of the file
            parent.send(item, None)
            signal.alarm(limits.seconds)
    except MemoryError:
        os.abort()  # as native code does
    except Exception as error:
        error.add_note(traceback.format_exc())
        parent.send(None, error)
    os._exit(0)  # freeing a parsed book object by object takes time
