import numpy as np
import pytest

from prereq.core import lake
from prereq.publish.releases.regression import regression


def build(folder, noise, pairs, seed):
    folder.mkdir()
    draw = np.random.default_rng(seed)
    common = {"level": "concept", "model": "gkrom"}
    rows = [
        {**common, "holdout": "pairs", "prerequisite": "a", "dependent": str(n), "label": n % 2}
        | {"score": n % 2 + noise * draw.normal()}
        for n in range(pairs)
    ]
    lake.write(folder, "held_out", "x", rows)
    lake.write(folder, "models", "x", [{**common, "is_default": True}])
    return folder


@pytest.mark.parametrize(
    ("noise", "pairs", "is_stopped"),
    [(5, 200, True), (0.45, 200, False), (0.1, 200, False), (5, 8, False), (5, 0, False)],
)
def test_only_a_clearly_worse_model_is_stopped(tmp_path, noise, pairs, is_stopped):
    old, new = build(tmp_path / "old", 0.4, pairs, 0), build(tmp_path / "new", noise, pairs, 1)
    assert ("AUC fell" in (regression(old, new, 0.05) or "")) == is_stopped
    assert regression(old, new, 1) is None
