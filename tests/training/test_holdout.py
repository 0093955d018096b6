import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.core.pairs import LEVELS, Labels
from prereq.core.reach import bounded_closure, closure, pairs_of
from prereq.learn.models import rules
from prereq.learn.models.calibration import only_positive, platt, shift_to_all_pairs, shifted
from prereq.learn.models.folds import pair_folds, stratified_folds
from prereq.learn.training import holdout
from prereq.learn.training.grading import measure
from prereq.learn.training.inputs import load
from training.school import label, school, settings_in

pytestmark = pytest.mark.usefixtures("private_cache")


def positives(pairs):
    pairs = np.array(list(pairs), np.int64).reshape(-1, 2)
    return Labels(pairs, np.ones(len(pairs), np.int8), np.ones(len(pairs), bool))


def as_set(pairs):
    return set(map(tuple, pairs.tolist()))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=20))
def test_the_closure_equals_that_of_networkx(edges):
    one_way = nx.DiGraph([(a, b) for a, b in edges if (b, a) not in edges])
    assert as_set(pairs_of(closure(positives(edges), 8))) == set(nx.transitive_closure(one_way, reflexive=None).edges)


def test_a_bounded_closure_keeps_the_short_chains():
    reach = bounded_closure(positives((n, n + 1) for n in range(999)), 1000, limit=5000)
    assert reach.nnz <= 5000
    assert reach[0, 4]
    hub = positives([*((n, 0) for n in range(1, 500)), *((0, n) for n in range(500, 1000))])
    assert bounded_closure(hub, 1000, limit=5000).nnz == 999


def test_stratified_folds_keep_a_pair_with_its_reverse_and_each_has_both_classes():
    forward = np.column_stack([np.arange(100), np.arange(100) + 1])
    label = np.r_[np.arange(100) < 3, np.zeros(100)].astype(np.int8)
    fold = stratified_folds(np.r_[forward, forward[:, ::-1]], label, 3, seed=0)
    assert fold[:100].tolist() == fold[100:].tolist()
    assert sorted(fold[label == 1]) == [0, 1, 2]


def test_a_pair_and_its_reverse_share_a_fold():
    pairs = np.argwhere(np.tri(9, k=-1))
    there, back = np.split(pair_folds(np.concatenate([pairs, pairs[:, ::-1]]), 5, np.random.default_rng(0)), 2)
    assert there.tolist() == back.tolist()
    assert set(there) == set(range(5))


def test_unimplied_pairs_are_joined_by_no_training_chain_either_way():
    pairs = np.array([[0, 1], [1, 2], [0, 2], [2, 0], [2, 3], [3, 0]])
    labels = Labels(pairs, np.array([1, 1, 1, 0, 1, 0], np.int8), np.ones(6, bool))
    every, unimplied = holdout.questions(labels, holdout.Hidden(np.arange(6) >= 2, np.zeros(0, int)), 4)
    assert len(every.pairs) == 4
    assert as_set(unimplied.pairs) == {(2, 3), (3, 0)}


def test_a_hidden_item_is_graded_on_the_whole_closure_and_only_against_labelled_items():
    labels, hidden = positives([(0, 1), (1, 2), (2, 3)]), holdout.Hidden(np.zeros(3, bool), np.array([1]))
    (asked,) = holdout.questions(labels, hidden, 5)
    assert as_set(hidden.kept(labels).pairs) == {(2, 3)}
    assert as_set(asked.pairs[asked.label == 1]) == {(0, 1), (1, 2), (1, 3)}
    assert as_set(asked.pairs[asked.label == 0]) == {(1, 0), (2, 1), (3, 1)}


def test_a_held_out_fit_gets_nothing_from_negatives_that_were_sampled_with_every_label_known(tmp_path):
    def seen(made):
        evidence, splits = load(made.write(tmp_path))
        hidden = {level: holdout.pair_fold(evidence.labels[level], splits[level], 0) for level in LEVELS}
        return holdout.without(evidence, hidden).labels["concept"]

    made = school(negatives="sampled")
    before = seen(made)
    made.tables["labels"] = made.tables["labels"][:-20]
    np.testing.assert_equal(vars(seen(made)), vars(before))
    assert (~before.given).sum() > before.given.sum() > 0


def test_a_few_reviewed_zeros_leave_scores_calibrated_for_all_pairs(tmp_path):
    made = school(negatives="sampled")
    first, last = (made.tables["concepts"][n]["concept"] for n in (0, -1))
    made.tables["labels"].append(label(last, first, 0))
    evidence, _ = load(made.write(tmp_path))
    assert only_positive(evidence.labels["concept"])
    assert rules.fit(evidence, settings_in(tmp_path))["concept"].score(np.array([[0, 47]])) < 0.1


def test_a_model_of_balanced_pairs_is_shifted_down_to_the_prevalence():
    labels = positives((n, n + 1) for n in range(0, 100, 2))
    shift = shift_to_all_pairs(lambda pairs: np.full(len(pairs), 0.5), labels, 100)
    assert shifted(np.array(0.5), shift) == pytest.approx(50 / 9900, rel=0.15)
    assert shift_to_all_pairs(lambda pairs: np.zeros(len(pairs)), labels, 100) == 0


def test_platt_undoes_overconfidence():
    rng = np.random.default_rng(0)
    true = rng.normal(0, 2, 5000)
    slope, intercept = platt(4 * (true + 1), (rng.logistic(size=5000) < true).astype(np.int8))
    assert (slope, intercept) == pytest.approx((0.25, -1), rel=0.1)


def test_measures():
    found = measure(np.array([1, 1, 0, 0], bool), np.array([0.9, 0.2, 0.4, 0.1]))
    assert found == pytest.approx({"accuracy": 0.75, "f1": 2 / 3, "auc": 0.75, "ap": 5 / 6, "brier": 0.205})
    assert set(measure(np.zeros(2, bool), np.zeros(2))) == {"accuracy", "brier"}
