"""Finds a model that is clearly worse than the live one."""

from pathlib import Path

import duckdb
import numpy as np
from numpy.typing import NDArray

from prereq.core.lake_views import create_views

_FEWEST_OF_A_CLASS = 10
_RESAMPLES = 200

# Pairs that both builds held out with the same label, scored by the model that draws each one's edges.
_COMMON = """
    with earlier as (from live.held_out semi join (from live.models where is_default) using (level, model)),
    later as (from proposed.held_out semi join (from proposed.models where is_default) using (level, model))
    select level, later.model, label, earlier.score as before, later.score as after
    from earlier join later using (level, holdout, prerequisite, dependent, label)
    where holdout = 'pairs'
    order by all
"""


def regression(old: Path, new: Path, max_drop: float) -> str | None:
    """Why the collection's new build must not replace its old one, if so."""
    with duckdb.connect() as connection:
        create_views(connection, [old], "live")
        create_views(connection, [new], "proposed")
        common = connection.execute(_COMMON).fetchnumpy()
    for level in np.unique(common["level"]):
        model, label, before, after = (np.asarray(common[c])[common["level"] == level] for c in list(common)[1:])
        if min(label.sum(), (1 - label).sum()) < _FEWEST_OF_A_CLASS:
            continue
        was, now = _auc(label, before), _auc(label, after)
        if was - now > max_drop and _beyond_chance(label, before, after):
            return (
                f"On the same {len(label)} held-out {level} pairs, the AUC fell from {was:.2f} to {now:.2f} "
                f"with the new {model[0]} model."
            )
    return None


def _beyond_chance(label: NDArray, before: NDArray, after: NDArray) -> bool:
    draw = np.random.default_rng(0)
    classes = [np.flatnonzero(label == value) for value in (0, 1)]
    resamples = (np.concatenate([draw.choice(rows, len(rows)) for rows in classes]) for _ in range(_RESAMPLES))
    drops = [_auc(label[rows], before[rows]) - _auc(label[rows], after[rows]) for rows in resamples]
    return bool(np.quantile(drops, 0.01) > 0)


def _auc(label: NDArray, score: NDArray) -> float:
    from sklearn.metrics import roc_auc_score  # slow to import, and most nights have nothing to compare

    return float(roc_auc_score(label, score))
