import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from prereq.core.pairs import Labels
from prereq.learn.models.autoreq import fit, model
from prereq.learn.models.autoreq.classifiers import NAMES, choose
from prereq.learn.models.evidence import Evidence
from prereq.learn.training.fitting import Calibrated


def labels(pairs, label, given=None):
    given = np.ones(len(label), bool) if given is None else given
    return Labels(np.array(pairs, np.int64).reshape(-1, 2), np.array(label, np.int8), given)


@pytest.fixture
def evidence(make_items):
    none = labels([], [])

    def make(items, known, level="resource"):
        levels = {"concept": make_items([]), "resource": make_items([]), level: items}
        return Evidence(levels, {"concept": none, "resource": none, level: known}, none)

    return make


@pytest.fixture
def course(make_items, topics):
    """Lessons whose texts name their prerequisites, and labels for those pairs and twice as many others."""
    rng, size = np.random.default_rng(1), len(topics)
    needs = np.triu(rng.random((size, size)) < 0.1, 1)
    texts = [
        f"This is {topic}. We recall " + ", ".join(np.array(topics)[needs[:, b]]) for b, topic in enumerate(topics)
    ]
    others = rng.permutation(np.argwhere(~needs & ~np.eye(size, dtype=bool)))[: 2 * needs.sum()]
    pairs = np.r_[np.argwhere(needs), others]
    return make_items(topics, texts), labels(pairs, needs[tuple(pairs.T)])


@pytest.mark.parametrize(
    ("kind", "level", "tune"),
    [("extra_trees", "concept", False), ("lightgbm", "resource", True), ("svc_forest", "resource", False)],
)
def test_each_classifier_finds_the_prerequisites_of_new_items(course, evidence, make_settings, kind, level, tune):
    items, known = course
    new = (known.pairs % 5 == 0).any(axis=1)
    settings = make_settings(classifiers=[kind], fine_tune=tune)
    fitted = fit(evidence(items, known.where(~new), level), settings)[level]

    assert roc_auc_score(known.label[new], fitted.score(known.pairs[new])) > 0.95
    assert fitted.note.startswith(NAMES[kind])
    assert sum(fitted.importances.values()) == pytest.approx(1)
    assert max(fitted.importances, key=fitted.importances.get) in ("title_text", "title_opening", "title_phrases")
    assert fitted.score(np.zeros((0, 2), np.int64)).shape == (0,)


def test_the_same_input_gives_the_same_scores(course, evidence, make_settings):
    first, second = (fit(evidence(*course), make_settings())["resource"].score(course[1].pairs) for _ in range(2))
    assert first.tolist() == second.tolist()


def test_an_update_learns_the_labels_that_were_held_out(course, evidence, make_settings):
    items, known = course
    surprise = np.flatnonzero(known.label == 0)[:15]
    flipped = known.label.copy()
    flipped[surprise] = 1
    seen = ~np.isin(np.arange(len(flipped)), surprise)
    before = fit(evidence(items, known.where(seen)), make_settings(classifiers=["extra_trees"]))["resource"]
    after = before.updated(evidence(items, labels(known.pairs, flipped)))
    assert before.score(known.pairs[surprise]).max() < 0.5 < after.score(known.pairs[surprise]).min()


@pytest.mark.parametrize("most", [10_000, 100])
def test_scores_keep_the_class_ratio_when_nothing_can_be_learned(
    make_items, evidence, make_settings, monkeypatch, most
):
    monkeypatch.setattr(model, "MOST_PER_CLASS", most)
    pairs = np.argwhere(~np.eye(25, dtype=bool))
    known = labels(pairs, np.arange(len(pairs)) % 5 == 0)
    fitted = fit(evidence(make_items(["?"] * 25), known), make_settings())["resource"]
    assert fitted.score(pairs) == pytest.approx(0.2, abs=0.03)


def test_a_list_of_edges_is_read_as_its_closure(make_items, topics, evidence, make_settings):
    place = np.arange(len(topics))  # six chains of ten
    truth = (place[:, None] // 10 == place // 10) & (place[:, None] < place)
    pairs = np.argwhere(place[:, None] != place)
    edges = np.argwhere(truth & (place[:, None] + 1 == place))
    sampled = np.random.default_rng(0).permutation(pairs[~truth[tuple(pairs.T)]])[:200]
    given = np.arange(len(edges) + len(sampled)) < len(edges)
    known = labels(np.r_[edges, sampled], given, given)
    fitted = fit(evidence(make_items(topics), known), make_settings(classifiers=["extra_trees"]))["resource"]
    calibrated = Calibrated(fitted, known, len(topics))

    assert calibrated.score(pairs).mean() == pytest.approx(truth[tuple(pairs.T)].mean(), abs=0.015)
    assert calibrated.score(np.array([[0, 9], [21, 28]])).min() > 0.5


def test_too_few_labels_give_a_reason(course, evidence, make_settings):
    items, known = course
    outcome = fit(evidence(items, known.where((known.label == 0) | (np.arange(len(known.label)) < 9))), make_settings())
    assert "It has 9 and" in outcome["resource"]
    assert "It has 0 and 0" in outcome["concept"]


def test_cross_validation_passes_over_a_classifier_that_cannot_fit():
    # A linear SVC sees nothing in the feature whose middle values are positive, and drops it.
    rng = np.random.default_rng(0)
    telling = rng.uniform(-1, 1, 600)
    label = (abs(telling) < 0.5).astype(np.int8)
    features, pairs = np.column_stack([telling, label + rng.normal(size=600)]), np.arange(1200).reshape(-1, 2)
    assert choose(["svc_forest", "extra_trees"], features, label, pairs, seed=0).kind == "extra_trees"
