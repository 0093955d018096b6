"""Splits work into batches, a mapped task for each."""

from collections.abc import Sequence

_MOST = 32  # Airflow maps over at most 1,024 things, and a task takes seconds to start


def batches(work: Sequence[str], smallest: int = 1, most: int = _MOST) -> list[list[str]]:
    size = max(smallest, -(-len(work) // most))
    return [list(work[start : start + size]) for start in range(0, len(work), size)]
