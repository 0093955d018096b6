"""Decodes recordings and detects their speech ahead of the speech model, on all cores, in the sandbox.

One core is far slower at this than a GPU is at the rest, so each recording is read in stretches, a process for each.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from prereq.core import sandbox
from prereq.core.errors import RejectedError
from prereq.ingest.speech.windows import BLOCK, RATE, Block

STRETCH = 110  # blocks: 15 minutes, or 58 MB. The same on every machine, so that transcripts are too
LIMITS = sandbox.Limits(seconds=600)
_BAD_PACKETS = 0.01

Lengths = dict[Path, float | None]


def lengths(files: Sequence[Path]) -> Lengths:
    """In seconds, or None for a file that is rejected. One that meets a passing fault is left out."""
    found: Lengths = {}
    waiting = deque(files)
    while waiting:
        try:
            for seconds in sandbox.stream(partial(_lengths, list(waiting)), "A recording", LIMITS):
                found[waiting.popleft()] = seconds
        except OSError:
            waiting.popleft()
    return found


def length(file: Path, known: Lengths) -> float | None:
    """Asks again for a file that `lengths` left out, so that its fault is raised for it alone."""
    if file in known:
        return known[file]
    [seconds] = sandbox.stream(partial(_lengths, [file]), file.name, LIMITS)
    return seconds


class Prefetcher:
    """Works ahead in the order of `files`. A file may be skipped or abandoned."""

    def __init__(self, files: Sequence[Path], workers: int) -> None:
        self._lengths = lengths(files)
        seconds = STRETCH * BLOCK / RATE
        self._planned = deque(
            (file, number) for file in files for number in range(int((self._lengths.get(file) or 0) / seconds) + 1)
        )
        self._started: dict[tuple[Path, int], Future[list[Any]]] = {}
        self._workers, self._pool = workers, ThreadPoolExecutor(workers)

    def blocks(self, file: Path) -> Iterator[Block]:
        if self._lengths.get(file) is None:  # raises the cause, before any of it is transcribed
            sandbox.call(partial(_length, file), file.name, LIMITS)
        packets: Counter[str] = Counter()
        for number in count():  # by what is found, as a file may hold more than it states
            *blocks, its_packets = self._take((file, number))
            packets += its_packets
            yield from blocks
            if len(blocks) < STRETCH:
                break
        if not packets["good"]:
            raise RejectedError(f"{file.name} has no audio that can be decoded.")
        if packets["bad"] > 2 + _BAD_PACKETS * packets["good"]:
            share = f"{packets['bad']} of its {packets.total()} audio packets"
            raise RejectedError(f"{file.name} is damaged: {share} cannot be decoded.")

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _take(self, stretch: tuple[Path, int]) -> list[Any]:
        if stretch not in self._started and stretch not in self._planned:
            return _read(*stretch)
        while (first := next(iter(self._started or self._planned))) != stretch:
            if self._started:
                self._started.pop(first).cancel()
            else:
                self._planned.popleft()
        while self._planned and len(self._started) <= self._workers:
            planned = self._planned.popleft()
            self._started[planned] = self._pool.submit(_read, *planned)
        return self._started.pop(stretch).result()


def _read(file: Path, number: int) -> list[Any]:
    return list(sandbox.stream(partial(_stretch, file, number * STRETCH, STRETCH), file.name, LIMITS))


# These run in the child, so that only it loads FFmpeg.


def _stretch(file: Path, first: int, size: int) -> Iterable[Any]:
    from prereq.ingest.speech import mixing

    return mixing.read_stretch(file, first, size)


def _length(file: Path) -> float:
    from prereq.ingest.speech import audio

    return audio.length(file)


def _lengths(files: list[Path]) -> Iterator[float | None]:
    for file in files:
        seconds = None
        with suppress(RejectedError):
            seconds = _length(file)
        yield seconds
