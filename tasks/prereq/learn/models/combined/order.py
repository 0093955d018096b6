"""Where items stand in their book, course or syllabus."""

import numpy as np

from prereq.learn.models.combined.matrices import Columns, PairSet
from prereq.learn.models.evidence import Items


def headings(items: Items) -> list[list[str]]:
    """Each item's subject, its grade within that subject, and so on down."""
    return [["\n".join(ranks[: depth + 1]) for depth, rank in enumerate(ranks) if rank] for ranks in items.taxonomy]


def order_features(items: Items, pairs: PairSet) -> Columns:
    """0 where the two items have no order between them."""
    first, second, step = pairs.first, pairs.second, items.position
    gap = np.where(items.series[first] == items.series[second], np.nan_to_num(step[second] - step[first]), 0)
    features = {
        "later in series": gap > 0,
        "soon after": (gap > 0) / np.sqrt(gap.clip(min=1)),
        "later grade": items.stages[second] > items.stages[first],
    }
    return {name: values.astype(np.float32) for name, values in features.items()}
