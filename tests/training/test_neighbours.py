import numpy as np
import pytest

from prereq.learn.models.neighbours import best, best_products
from prereq.text import nearest
from prereq.text.cosines import unit_rows


@pytest.mark.parametrize(("width", "count"), [(3, 0), (3, 5), (40, 4), (1000, 0), (1003, 7)])
def test_the_best_are_those_that_sorting_finds(width, count):
    block, items = np.random.default_rng(0).normal(size=(3, width)), np.array([2, 0, 1])
    block[0, 2] = block[1, -1] = 9
    found = best(block.copy(), items, np.arange(width), width, count, above=-0.5).todok()
    for row, item in enumerate(items):
        others = [column for column in np.argsort(-block[row]) if column != item and block[row, column] > -0.5]
        assert {c: v for (r, c), v in found.items() if r == row} == {c: block[row, c] for c in others[:count]}


def test_neighbourhoods_of_a_fifth_of_the_items_hold_nearly_all_the_nearest(monkeypatch):
    rng = np.random.default_rng(0)
    vectors = unit_rows(rng.normal(size=(30, 24))[rng.integers(30, size=3000)] + rng.normal(size=(3000, 24)) / 2)
    exact = best_products(vectors, vectors, 5, above=0)
    monkeypatch.setattr(nearest, "NEIGHBOURHOOD", 600)
    assert {len(columns) for _, columns in nearest.neighbourhoods(vectors, vectors)} == {600}
    assert (exact * best_products(vectors, vectors, 5, above=0)).nnz > 0.95 * exact.nnz


def test_copies_of_one_text_are_still_cut_into_groups():
    groups = nearest.halved(np.ones((50, 3)), np.arange(50), 4)
    assert max(map(len, groups)) <= 4
    assert sorted(np.concatenate(groups)) == list(range(50))
