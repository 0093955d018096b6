"""Spreads work over the cores. numpy, SciPy, scikit-learn and the disk all let other threads run meanwhile."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Result = TypeVar("Result")

_CELLS = 4_000_000  # of a dense block
_MOST_THREADS = 8  # as each holds its part in memory


@cache
def cores() -> int:
    """Unlike `os.cpu_count`, this heeds a container's limit."""
    from joblib import cpu_count

    return cpu_count()


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of the rows of a matrix, each small enough to hold in memory."""
    step = max(1, _CELLS // max(1, columns))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def parallel_map(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """The results, in the order of the parts."""
    parts = list(parts)
    if len(parts) < 2 or cores() < 2:
        return list(map(work, parts))
    threads = min(len(parts), cores(), _MOST_THREADS)
    # The matrix library's own threads would compete with these.
    with _libraries().limit(limits=cores() // threads, user_api="blas"), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, parts))


_libraries = cache(ThreadpoolController)
