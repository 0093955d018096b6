import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from prereq.core import lake
from prereq.learn.training import candidates
from prereq.learn.training.factors import factorize
from prereq.learn.training.step import train
from prereq.serve.scores import look_up
from training.school import precedes, school, settings_in

pytestmark = pytest.mark.usefixtures("private_cache")


def test_a_few_landmarks_recover_all_pairs():
    rng, size = np.random.default_rng(0), 600
    subject, depth, asked = rng.integers(5, size=size), rng.normal(size=size), []
    log_odds = 3.0 * (subject[:, None] == subject) + depth - depth[:, None] - 5 + rng.normal(0, 0.3, (size, size))

    def score(pairs):
        asked.append(len(pairs))
        return expit(log_odds[tuple(pairs.T)]) * (pairs[:, 0] != pairs[:, 1])

    factors = factorize(score, size, 60_000, 0)
    assert sum(asked) <= 60_000
    assert np.abs(factors.as_prerequisite @ factors.as_dependent.T - log_odds).mean() < 0.4


def test_pairs_that_are_not_stored_get_scores_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 4000)
    monkeypatch.setattr(candidates, "_FEWEST_PER_ITEM", 4)
    made = school(parts=15, negatives="sampled")
    train("school", folder := made.write(tmp_path / "school"), settings_in(tmp_path, ("combined",)), folder)
    stored = {(row["prerequisite"], row["dependent"]) for row in lake.read(folder, "scores")}
    names = [row["concept"] for row in made.tables["concepts"]]
    others = [(a, b) for a in names for b in names if a != b and (a, b) not in stored]
    asked = dict(zip(["prerequisite", "dependent"], map(list, zip(*others, strict=True)), strict=True))
    scores = look_up(folder, "concept", None, asked)
    assert len(set(scores)) > len(others) / 2 > len(names) ** 2 / 5
    assert roc_auc_score([precedes(*pair) for pair in others], scores) > 0.8

    lake.write(folder, "score_factors", "school", [])  # as in a release of format 1
    assert set(look_up(folder, "concept", None, asked)) == {lake.read(folder, "models")[1]["background"]}
