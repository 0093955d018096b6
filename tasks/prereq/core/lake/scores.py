"""What training writes, and the graph that is drawn from it."""

import pyarrow as pa

from prereq.core.lake.columns import BOOL, INT, PAIR, REAL, TEXT, Schemas

_VECTOR = pa.list_(pa.float32())

TRAINED: Schemas = {
    # `direct` is the chance that nothing lies between the two items, from a model that estimates it, and else 0.
    "scores": {**PAIR, "model": TEXT, **dict.fromkeys(["score", "overall", "direct"], pa.float32())},
    # Where not every pair is stored. A pair's log-odds are the dot product of its items' factors.
    "score_factors": {"level": TEXT, "model": TEXT, "item": TEXT, "as_prerequisite": _VECTOR, "as_dependent": _VECTOR},
    "models": {
        **dict.fromkeys(["level", "model", "status", "note"], TEXT),
        "background": REAL,
        "coverage": REAL,
        "is_default": BOOL,
        "topped_up": INT,
        "behind": INT,
    },
    "metrics": {
        **dict.fromkeys(["level", "model", "holdout"], TEXT),
        **dict.fromkeys(["pairs", "folds"], INT),
        **dict.fromkeys(["accuracy", "f1", "auc", "ap", "brier", "auc_spread", "ap_spread"], REAL),
    },
    "held_out": {**PAIR, "model": TEXT, "holdout": TEXT, "label": INT, "score": REAL},
    "importances": {"level": TEXT, "model": TEXT, "feature": TEXT, "importance": REAL},
    # Each item's chosen direct prerequisites, with no cycle, and its next likeliest. `score` is the probability that
    # the dependent needs the prerequisite, directly or not.
    "draft": {**PAIR, "score": REAL, "direct": REAL, "is_chosen": BOOL},
    "curriculum_reasons": {**PAIR, "detail": TEXT},
}

GRAPH: Schemas = {
    "edges": {**PAIR, "score": REAL, "origin": TEXT, "certainty": TEXT},
    "dropped_edges": {**PAIR, "score": REAL, "origin": TEXT, "reason": TEXT},
}
