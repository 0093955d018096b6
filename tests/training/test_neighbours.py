import numpy as np
import pytest

from prereq.learn.models.neighbours import best


@pytest.mark.parametrize(("width", "count"), [(3, 0), (3, 5), (40, 4), (1000, 0), (1003, 7)])
def test_the_best_are_those_that_sorting_finds(width, count):
    block, items = np.random.default_rng(0).normal(size=(3, width)), np.array([2, 0, 1])
    block[0, 2] = block[1, -1] = 9
    found = best(block.copy(), items, count, above=-0.5).todok()
    for row, item in enumerate(items):
        others = [column for column in np.argsort(-block[row]) if column != item and block[row, column] > -0.5]
        assert {c: v for (r, c), v in found.items() if r == row} == {c: block[row, c] for c in others[:count]}
