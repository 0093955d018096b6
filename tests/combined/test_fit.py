from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from prereq.core import threads
from prereq.core.pairs import Labels
from prereq.learn.models import combined
from prereq.learn.models.combined import kernels
from prereq.learn.models.evidence import Clicks, Coverings


def fit(subject, labels=None, **parts):
    parts = {"concepts": subject.concepts, "concept_labels": labels} | parts
    return combined.fit(subject.evidence(**parts), subject.settings)["concept"]


def truth_of(subject, pairs):
    return subject.truth[tuple(pairs.T)]


@pytest.fixture(scope="module")
def split(subject):
    """The edges among five sixths of the concepts, and the pairs that touch the rest."""
    new = np.arange(len(subject.concepts)) % 6 == 0
    return subject.labels(subject.edges[~new[subject.edges].any(axis=1)]), subject.pairs[new[subject.pairs].any(axis=1)]


@pytest.fixture(scope="module")
def model(subject, split):
    return fit(subject, split[0])


def test_labels_improve_on_the_prior_for_new_concepts(subject, split, model):
    asked, truth = split[1], truth_of(subject, split[1])
    prior, learned = (average_precision_score(truth, each.score(asked)) for each in (fit(subject), model))
    assert 5 * truth.mean() < prior < learned
    assert model.overall(asked).mean() == pytest.approx(truth.mean(), rel=0.6)
    assert sum(model.importances.values()) == pytest.approx(1)


def test_scores_respect_the_labels_and_run_one_way(subject, split, model):
    assert np.minimum(model.score(subject.pairs), model.score(subject.pairs[:, ::-1])).max() < 0.5
    assert model.score(split[0].pairs).min() > 0.99
    assert model.score(np.array([[3, 3]])) == 0
    assert model.score(np.zeros((0, 2), np.int64)).shape == (0,)


def test_a_score_depends_on_neither_the_run_nor_the_other_pairs_asked(subject, split, model):
    np.testing.assert_allclose(fit(subject, split[0]).score(split[1][:7]), model.score(split[1])[:7], atol=1e-5)


def test_an_update_takes_in_new_labels(subject, split, model):
    edge = subject.edges[subject.edges[:, 1] % 6 == 0][:1]
    more = subject.evidence(subject.concepts, concept_labels=subject.labels(np.concatenate([split[0].pairs, edge])))
    assert model.score(edge) < 0.99 < model.updated(more).score(edge)


def test_an_update_that_completes_approved_lists_is_a_fresh_fit(subject, split, model):
    whole = subject.evidence(subject.concepts, concept_labels=subject.labels(subject.edges))
    whole = replace(whole, approved=np.unique(subject.edges[:, 1]))
    fresh = combined.fit(whole, subject.settings)["concept"]
    np.testing.assert_allclose(model.updated(whole).score(subject.pairs), fresh.score(subject.pairs), atol=1e-5)


def test_an_update_from_no_labels_trains(subject, split):
    untrained = fit(subject)
    assert untrained.note
    assert untrained.updated(subject.evidence(subject.concepts, concept_labels=split[0])).importances


def test_score_follows_the_class_ratio_and_overall_does_not(subject):
    rng, truth = np.random.default_rng(0), truth_of(subject, subject.pairs)
    pairs = rng.permutation(np.concatenate([subject.pairs[truth], rng.permutation(subject.pairs[~truth])[:200]]))
    given, held = pairs[100:], pairs[:100]
    model = fit(subject, Labels(given, truth_of(subject, given).astype(np.int8), np.ones(len(given), bool)))
    assert model.score(held).mean() == pytest.approx(truth_of(subject, held).mean(), abs=0.1)
    assert model.overall(subject.pairs).mean() == pytest.approx(truth.mean(), rel=0.5)


def test_random_labels_teach_nothing(subject):
    """If a feature saw its own label, the model would be confident here."""
    rng = np.random.default_rng(0)
    pairs = rng.permutation(subject.pairs[subject.pairs[:, 0] < subject.pairs[:, 1]])
    model = fit(subject, Labels(pairs[:600], rng.integers(2, size=600).astype(np.int8), np.ones(600, bool)))
    assert np.abs(model.score(pairs[600:]) - 0.5).mean() < 0.15


def test_clicks_are_learned_from(subject):
    rng = np.random.default_rng(0)
    pairs = rng.permutation(subject.pairs[subject.pairs[:, 0] < subject.pairs[:, 1]])[:500]
    label = rng.integers(2, size=500).astype(np.int8)
    clicks = Clicks(pairs, rng.poisson(10 + 50 * label)[:, None] * 1.0, ["weight"], np.ones(60, bool))
    model = fit(subject, Labels(pairs[:400], label[:400], np.ones(400, bool)), clicks=clicks)
    assert roc_auc_score(label[400:], model.score(pairs[400:])) > 0.9


def test_concept_labels_order_the_resources_that_teach_them(subject):
    """The lessons have no labels of their own, and no text but a concept's name."""
    lessons, names = subject.items(subject.concepts.titles), subject.items(subject.concepts.titles)
    each = np.arange(len(names))
    taught = Coverings(np.column_stack([each, each]), each * 0 + 1, each * 0 + 0.9, each * 0 + 1.0, each * 0)
    told, untold = (
        combined.fit(replace(subject.evidence(names, lessons, labels), coverings=taught), subject.settings)[
            "resource"
        ].score(subject.edges)
        for labels in (subject.labels(subject.edges), None)
    )
    assert (told > untold).all()
    assert told.mean() > 0.5


def test_a_large_level_keeps_every_kind_of_feature(subject, split, monkeypatch):
    monkeypatch.setattr(kernels, "_LARGEST_GROUP", 25)
    monkeypatch.setattr(threads, "_CELLS", 2000)
    model = fit(subject, split[0])
    assert all(any(kind in name for name in model.importances) for kind in ("ridge", "guess"))
    assert average_precision_score(truth_of(subject, split[1]), model.score(split[1])) > 0.5


@pytest.mark.parametrize("order", [{"position": [30, 10, 20]}, {"stage": [10, 8, 9]}])
def test_without_labels_the_earlier_resource_comes_first(subject, order):
    lessons = subject.items(["Sets A", "Sets B", "Sets C"], **order)
    model = combined.fit(subject.evidence(resources=lessons), subject.settings)["resource"]
    forward = np.array([[1, 2], [2, 0], [1, 0]])
    assert (model.score(forward) > 2 * model.score(forward[:, ::-1])).all()


def test_an_empty_level_gives_a_reason(subject):
    outcome = combined.fit(subject.evidence(subject.items(["alone"])), subject.settings)
    assert outcome == {"concept": "There are fewer than 2 concepts.", "resource": "There are fewer than 2 resources."}


@pytest.mark.parametrize(
    ("pairs", "label"),
    [
        ([[0, 1]], [0]),
        ([[0, k] for k in range(1, 7)], 1),  # a star, so that hiding one item hides every label
        ([[a, b] for a in range(4) for b in range(4) if a != b], 1),
        ([[k, (k + 1) % 7] for k in range(7)], [1] * 6 + [0]),
    ],
)
def test_odd_labels_on_wordless_items_give_probabilities(subject, pairs, label):
    model = fit(subject, subject.labels(pairs, label), concepts=subject.items(list("+-*/=<>%")))
    every = np.argwhere(np.ones((8, 8)))
    for scores in (model.score(every).reshape(8, 8), model.overall(every).reshape(8, 8)):
        assert ((scores >= 0) & (scores <= 1) & (np.minimum(scores, scores.T) < 0.5)).all()


def test_sampled_negatives_are_not_taken_as_known(subject, split, model):
    given = split[0]
    both = subject.labels(np.concatenate([given.pairs, split[1][:20]]))
    is_given = np.arange(len(both.label)) < len(given.label)
    sampled = fit(subject, replace(both, label=is_given.astype(np.int8), given=is_given))
    np.testing.assert_allclose(sampled.score(split[1]), model.score(split[1]), atol=1e-5)
