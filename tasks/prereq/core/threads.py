"""Spreads work over the cores. numpy, SciPy, scikit-learn and the disk all let other threads run meanwhile."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from prereq.core.device import cores

Part = TypeVar("Part")
Result = TypeVar("Result")

_MOST_THREADS = 8  # as each holds its part in memory


def side_by_side(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """The results, in the order of the parts."""
    parts = list(parts)
    threads = min(len(parts), _cores(), _MOST_THREADS)
    if threads < 2:
        return list(map(work, parts))
    # The matrix library's own threads would compete with these.
    with _libraries().limit(limits=_cores() // threads, user_api="blas"), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, parts))


_cores, _libraries = cache(cores), cache(ThreadpoolController)
