"""What training writes, and the graph that is drawn from it."""

import pyarrow as pa

from prereq.core.lake.columns import BOOL, INT, PAIR, REAL, SHEET_ROW, TEXT, TEXTS, Schemas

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
    # the dependent needs the prerequisite, directly or not. Items are stored as their ids, which outlast corrections.
    "draft": {**PAIR, "score": REAL, "direct": REAL, "is_chosen": BOOL},
    "curriculum_reasons": {**PAIR, "detail": TEXT},
}

GRAPH: Schemas = {
    "needs": {**PAIR, "score": REAL, "origin": TEXT, "certainty": TEXT, "decided_by": TEXT},
    "item_states": {"level": TEXT, "item": TEXT, "depth": INT, "status": TEXT, "is_assumed": BOOL},
    "disagreements": {**PAIR, "kind": TEXT, "said_yes": TEXTS, "said_no": TEXTS, "verdict": INT},
    "graph_problems": {**PAIR, "kind": TEXT, "detail": TEXT, **SHEET_ROW},
    "edges": {**PAIR, "score": REAL, "origin": TEXT, "certainty": TEXT},
    "dropped_edges": {**PAIR, "score": REAL, "origin": TEXT, "reason": TEXT},
}
