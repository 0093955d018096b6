import numpy as np
import pytest
from scipy.sparse import csr_array

from prereq.core import threads
from prereq.core.settings.gkrom import GkromSettings
from prereq.learn.models.gkrom import graph

# Concepts 0 and 1 go together, 2 stands alone, and 3 is in every document.
COUNTS = csr_array(np.array([[2, 1, 0, 1], [1, 1, 0, 1], [0, 0, 4, 1]], np.float32))
DOCUMENTS = np.array([[1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0]], np.float32)


def edges(counts=COUNTS, documents=DOCUMENTS, **options):
    built = graph.build(np.eye(4, dtype=np.float32), documents, counts, csr_array((0, 4)), GkromSettings(**options))
    assert np.isfinite(built.vectors).all()
    return set(map(tuple, built.edges.tolist()))


def both_ways(*pairs):
    return {*pairs, *((b, a) for a, b in pairs)}


def test_pmi_and_tfidf_match_their_definitions():
    assert graph.pmi(np.argwhere(COUNTS.toarray()), 4).toarray()[0] == pytest.approx([0, np.log(1.5), 0, 0])
    assert graph.tfidf(COUNTS).toarray()[0] == pytest.approx([np.log(2), np.log(2) / 2, 0, np.log(4 / 3) / 2])


def test_each_threshold_controls_its_own_kind_of_edge():
    every = edges()
    assert every - edges(pmi_threshold=1) == both_ways((0, 1))
    assert every - edges(tfidf_threshold=0.3) == both_ways((4, 3), (5, 3), (6, 3))
    assert every - edges(cosine_threshold=1) == both_ways((4, 5))


def test_a_node_listens_only_to_its_strongest_neighbours():
    assert {speaker for listener, speaker in edges(neighbours=1) if listener == 4} == {0, 5}
    assert edges(neighbours=0) == set()


def test_documents_with_no_text_are_placed_by_their_concepts():
    assert {(a, b) for a, b in edges(documents=0 * DOCUMENTS) if min(a, b) >= 4} == both_ways((4, 5))


def test_no_documents():
    assert edges(csr_array((0, 4)), DOCUMENTS[:0]) == set()


def test_blocks_do_not_change_the_nearest(monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(30, 5)).astype(np.float32)
    whole = graph.nearest(vectors, 0, 3)
    monkeypatch.setattr(threads, "_CELLS", 100)
    assert graph.nearest(vectors, 0, 3).tolist() == whole.tolist()
