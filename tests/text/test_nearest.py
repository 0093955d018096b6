import numpy as np

from prereq.text.nearest import nearest

AXES = np.eye(3, dtype=np.float32)


def test_each_query_gets_its_nearest_vector_across_blocks():
    queries = np.tile(np.float32([[0.1, 0.9, 0], [0.9, 0.1, 0], [0, 0, 1]]), (400, 1))
    assert nearest(queries, AXES).tolist() == [1, 0, 2] * 400


def test_no_queries():
    assert nearest(AXES[:0], AXES).tolist() == []
