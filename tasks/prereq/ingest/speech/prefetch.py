"""Decodes recordings and detects their speech ahead of the speech model, on all cores, in the sandbox.

One core is far slower at this than a GPU is at the rest, so each recording is read in stretches, a process for each.
"""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from prereq.core import sandbox
from prereq.core.errors import RejectedError
from prereq.ingest.speech.windows import BLOCK, RATE, Block, Header

STRETCH = 110  # blocks: 15 minutes, or 58 MB. The same on every machine, so that transcripts are too
LIMITS = sandbox.Limits(seconds=600)
_BAD_PACKETS = 0.01

Headers = dict[Path, Header | None]

log = logging.getLogger(__name__)


def headers(files: Sequence[Path]) -> Headers:
    """None for a file that is rejected. One that meets a passing fault is left out."""
    found: Headers = {}
    waiting = deque(files)
    while waiting:
        try:
            for header in sandbox.stream(partial(_headers, list(waiting)), "A recording", LIMITS):
                found[waiting.popleft()] = header
        except OSError:
            waiting.popleft()
    return found


def header(file: Path, known: Headers) -> Header | None:
    """Asks again for a file that `headers` left out, so that its fault is raised for it alone."""
    if file in known:
        return known[file]
    [found] = sandbox.stream(partial(_headers, [file]), file.name, LIMITS)
    return found


def raise_fault(file: Path) -> NoReturn:
    """Why `headers` gave none for the file."""
    sandbox.call(partial(_header, file), file.name, LIMITS)
    raise OSError(f"{file.name} could not be opened at first. It is tried again.")


class Prefetcher:
    """Works ahead in the order of `files`. A file may be skipped or abandoned."""

    def __init__(self, files: Sequence[Path], workers: int) -> None:
        self.headers = headers(files)
        seconds = STRETCH * BLOCK / RATE
        counts = {file: int(found.seconds / seconds) for file, found in self.headers.items() if found}
        self._planned = deque((file, number) for file in files for number in range(counts.get(file, 0) + 1))
        self._started: dict[tuple[Path, int], Future[list[Any]]] = {}
        self._workers, self._pool = workers, ThreadPoolExecutor(workers)

    def blocks(self, file: Path) -> Iterator[Block]:
        if self.headers.get(file) is None:
            raise_fault(file)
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
        if packets["bad"] > 2:
            log.warning("%s: %d damaged audio packets are left out.", file.name, packets["bad"])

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


def _header(file: Path) -> Header:
    from prereq.ingest.speech import audio

    return audio.header(file)


def _headers(files: list[Path]) -> Iterator[Header | None]:
    for file in files:
        found = None
        with suppress(RejectedError):
            found = _header(file)
        yield found
