"""Keeps the memory that one round of a loop frees for the next round."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# From glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _MMAP_MAX = -1, -3, -4


@contextmanager
def reusing_memory() -> Iterator[None]:
    """glibc asks the kernel afresh for each large array. The page faults can be over half of a loop's time."""
    libc = ctypes.CDLL(None)
    libc.mallopt(_MMAP_MAX, 0)
    libc.mallopt(_TRIM_THRESHOLD, -1)
    try:
        yield
    finally:
        # Where glibc would have moved its thresholds by itself.
        for option, value in [(_MMAP_MAX, 65_536), (_MMAP_THRESHOLD, 32 << 20), (_TRIM_THRESHOLD, 64 << 20)]:
            libc.mallopt(option, value)
        libc.malloc_trim(0)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Looking for cycles among many new rows would take a third of the time, and find none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
