"""Refuses labels whose closure would not fit, before dbt sets out to build it."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from prereq.core import lake
from prereq.core.errors import UserError

MAX_IMPLIED = 20_000_000
_SAMPLE = 100


def refuse_huge_closure(ingested: Path, reach: int | None) -> None:
    """The size is estimated from what a sample of the items leads to."""
    settled = lake.read(ingested, "settled_labels", ["level", "prerequisite", "dependent", "label"])
    ones = {((row["level"], row["prerequisite"]), (row["level"], row["dependent"])) for row in settled if row["label"]}
    number = {item: place for place, item in enumerate(sorted({item for pair in ones for item in pair}))}
    size = len(number)
    if size * size <= MAX_IMPLIED:
        return
    steps = np.array([(number[a], number[b]) for a, b in ones if (b, a) not in ones], np.int32).reshape(-1, 2)
    graph = csr_array((np.ones(len(steps)), (steps[:, 0], steps[:, 1])), shape=(size, size))
    starts = np.random.default_rng(0).choice(size, _SAMPLE)
    implied = np.isfinite(dijkstra(graph, indices=starts, unweighted=True, limit=reach or np.inf)).mean() * size * size
    if implied > MAX_IMPLIED:
        raise UserError(
            f"Its labels and reviews imply about {implied:,.0f} pairs, and the limit is {MAX_IMPLIED:,}. "
            "Set labels.depth, or remove the labels and reviews that form large cycles."
        )
