import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.special import expit

from prereq.core import threads
from prereq.core.reach import adjacency, holds
from prereq.learn.models.combined.episodes import draw, episodes
from prereq.learn.models.combined.linear import fit_linear
from prereq.learn.models.combined.matrices import PairSet, strongest
from prereq.learn.models.combined.structure import build_label_graph


@pytest.mark.parametrize("count", [3, 500])
def test_products_match_dense_ones_block_by_block(count, monkeypatch):
    monkeypatch.setattr(threads, "_CELLS", 500)
    left, right = (random_array((50, 50), density=0.2, format="csr", rng=seed) for seed in (0, 1))
    pairs = PairSet(np.random.default_rng(0).integers(50, size=(count, 2)), 50)
    expected = (left @ right.T).toarray()[pairs.first, pairs.second]
    for values in (pairs.product(left, right.T), pairs.dots(left, right), pairs.dots(left.toarray(), right.toarray())):
        np.testing.assert_allclose(values, expected, atol=1e-6)
    assert (pairs.first[pairs.reverse] == pairs.second).all()


def test_strongest_keeps_the_largest_of_each_row():
    kept = strongest(csr_array([[1.0, 3, 2], [0, 0, 0], [0, 5, 0]]), 2)
    assert kept.toarray().tolist() == [[0, 3, 2], [0, 0, 0], [0, 5, 0]]


def test_no_episode_sees_the_label_that_it_asks_for_or_its_reverse(subject):
    rng, known = np.random.default_rng(0), build_label_graph(subject.labels(subject.edges), 60)
    drawn = draw(known, known.yes, 100, 100, rng)
    played = list(episodes(known, drawn, subject.edges, rng))
    for episode in played:
        in_view = adjacency(episode.known.labels.pairs, 60)
        assert not holds(in_view + in_view.T, episode.asked.pairs).any()
        assert not holds(in_view, subject.edges[episode.near]).any()
    assert sum(len(episode.asked.pairs) for episode in played) >= 2 * len(drawn.pairs)


def test_the_offset_undoes_the_sampling(subject):
    known = build_label_graph(subject.labels(subject.edges), 60)
    drawn = draw(known, known.yes + known.yes.T, 0, 150, np.random.default_rng(0))
    odds = drawn.label.sum() / np.exp(drawn.offset[~drawn.label]).sum()
    assert odds == pytest.approx(subject.truth.sum() / (len(subject.pairs) - subject.truth.sum()), rel=0.1)


def test_the_linear_model_finds_rare_positives_under_an_offset():
    rng, ones = np.random.default_rng(0), np.ones(200_000, np.float32)
    feature, offset = rng.normal(size=len(ones)).astype(np.float32), 3.0 * rng.integers(2, size=len(ones))
    label = rng.random(len(ones)) < expit(2 * feature - 5 + offset)
    columns = {"prior": feature, "labelled: of prerequisite": ones, "labelled: of dependent": ones}
    assert np.abs(fit_linear(columns, label, offset).log_odds(columns) - (2 * feature - 5)).mean() < 0.2
