"""Finds the texts that are closest in meaning, in time that grows about linearly with their number."""

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import Floats
from prereq.core.threads import blocks

Indexes = NDArray[np.int64]

NEIGHBOURHOOD = 4_000  # vectors. Up to this many, the search is exact
_GROUP = 128
_ROUNDS = 8


def nearest(asked: Floats, offered: Floats) -> Indexes:
    """For each row of `asked`, the row of `offered` with the highest cosine. The first wins a tie."""
    found = np.empty(len(asked), np.int64)
    for rows, columns in neighbourhoods(asked, offered):
        found[rows] = columns[(asked[rows] @ offered[columns].T).argmax(axis=1)]
    return found


def neighbourhoods(asked: Floats, offered: Floats) -> list[tuple[Indexes, Indexes]]:
    """Groups of alike rows of `asked`, each with the rows of `offered` that are nearest its mean, in order.

    Comparing a group with those alone finds nearly all of its members' nearest vectors.
    """
    every = np.arange(len(asked))
    if len(offered) <= NEIGHBOURHOOD or not len(asked):
        return [(every[part], np.arange(len(offered))) for part in blocks(len(asked), len(offered))]
    # A few queries lie far apart, so their groups must be smaller.
    groups = halved(asked, every, int(np.clip(_GROUP * len(asked) / len(offered), 1, _GROUP)))
    means = np.stack([asked[rows].mean(axis=0) for rows in groups])
    closeness = (row for part in blocks(len(means), len(offered)) for row in means[part] @ offered.T)
    columns = (np.sort(np.argpartition(-row, NEIGHBOURHOOD)[:NEIGHBOURHOOD]) for row in closeness)
    return list(zip(groups, columns, strict=True))


def halved(vectors: Floats, rows: Indexes, most: int) -> list[Indexes]:
    """Cuts the rows in two clusters, and those again, until none has more than `most` (bisecting k-means)."""
    if len(rows) <= most:
        return [rows]
    centred = vectors[rows] - vectors[rows].mean(axis=0)
    lean = centred @ centred[0]
    for _ in range(_ROUNDS):
        lean = centred @ (np.sign(lean) @ centred)
    # Neither side is let shrink to a few rows, as it would among duplicates.
    fewest = max(1, len(rows) // 8)
    sides = np.split(rows[np.argsort(lean, kind="stable")], [np.clip((lean < 0).sum(), fewest, len(rows) - fewest)])
    return [group for side in sides for group in halved(vectors, np.sort(side), most)]
