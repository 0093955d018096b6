from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from prereq.core.pairs import Labels
from prereq.core.settings.root import Settings
from prereq.learn.models import clickstream
from prereq.learn.models.clickstream import classifiers
from prereq.learn.models.evidence import Clicks, Evidence

SIZE = 90
ALL = np.argwhere(~np.eye(SIZE, dtype=bool))
COLUMNS = ["weight_sum", "backward_weight", "noise"]


def world(signal=1.5):
    """Basic concepts come before some advanced ones, whose readers click back. The last five have no article."""
    rng = np.random.default_rng(0)
    truth = (ALL[:, 0] < 30) & (ALL[:, 1] >= 30) & (rng.random(len(ALL)) < 0.3)
    has_article = np.arange(SIZE) < SIZE - 5
    clicked = (rng.random(len(ALL)) < 0.4 + 0.3 * truth) & has_article[ALL].all(axis=1)
    backward = np.exp(rng.normal(4 + signal * truth))
    values = np.column_stack([10 * (rng.random(len(ALL)) < 0.7), backward, rng.random(len(ALL))])
    return truth, clicked, Clicks(ALL[clicked], values[clicked], COLUMNS, has_article)


def evidence(clicks, pairs, label):
    labels = Labels(pairs, np.asarray(label, np.int8), np.ones(len(pairs), bool))
    return Evidence({}, {"concept": labels}, labels.where(np.zeros(len(pairs), bool)), clicks)


def fit(*arguments):
    return clickstream.fit(evidence(*arguments), Settings())["concept"]


def test_scores_rank_held_out_pairs_at_the_labels_class_ratio():
    truth, clicked, clicks = world()
    labelled = np.flatnonzero(clicked & (truth | (np.arange(len(ALL)) % 3 == 0)))
    train, test = labelled[::2], labelled[1::2]
    fitted = fit(clicks, ALL[train], truth[train])
    scores = fitted.score(ALL[test])
    assert roc_auc_score(truth[test], scores) > 0.8
    assert scores.mean() == pytest.approx(truth[test].mean(), abs=0.04)
    assert max(fitted.importances, key=fitted.importances.get) == "backward_weight"
    assert len(fitted.score(ALL[:0])) == 0

    updated = fitted.updated(evidence(clicks, ALL[labelled], truth[labelled]))
    assert updated.note.split(",")[0] == fitted.note.split(",")[0]
    assert f"on {len(labelled)} clicked pairs" in updated.note


def test_with_only_positive_labels_scores_are_calibrated_for_all_pairs():
    truth, clicked, clicks = world()
    scores = fit(clicks, ALL[truth], truth[truth]).overall(ALL)
    lacks_article = ~clicks.has_article[ALL].all(axis=1)
    for kind in (clicked, lacks_article, ~clicked & ~lacks_article):
        assert scores[kind].mean() == pytest.approx(truth[kind].mean(), rel=0.1)


@pytest.mark.parametrize("is_constant", [False, True])
def test_clicks_without_signal_give_scores_near_the_base_rate(is_constant):
    _, _, clicks = world(signal=0)
    if is_constant:
        clicks = replace(clicks, values=np.full_like(clicks.values, 10))
    scores = fit(clicks, clicks.pairs[:200], np.arange(200) % 2).score(clicks.pairs[200:])
    assert np.abs(scores - 0.5).mean() < 0.1


def test_cross_validation_prefers_trees_where_no_line_separates():
    features = np.random.default_rng(0).normal(size=(300, 2))
    label = (features.prod(axis=1) > 0).astype(np.int8)
    pairs = np.arange(600).reshape(-1, 2)
    assert classifiers.choose(classifiers.NAMES, features, label, pairs, 0).name in classifiers.NAMES[2:]


def test_a_lack_of_clicks_or_labels_is_a_reason():
    truth, _, clicks = world()
    assert "No loaded clickstream" in fit(None, ALL, truth)
    assert "0 positive and 0 negative" in fit(clicks, ALL[:0], [])
    assert "1 positive and 2 negative" in fit(clicks, clicks.pairs[:3], [1, 0, 0])
