import numpy as np
import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from prereq.learn.models.autoreq.features import pair_features, prepare
from prereq.text.phrases import key_phrases

PHRASES = ["vector space", "matrix", "vector space", "linear algebra", "vector"]
TEXT = "A vector space has a matrix. " + "And so on. " * 50 + "Vector space is in linear algebra, as is a vector."


@pytest.fixture
def prepared(make_items, make_settings):
    items = make_items(
        ["Vector space", "Matrix product", "Cell"],
        ["A vector is in a space.", TEXT, ""],
        [("algebra", "", "vector", "", ""), ("algebra", "", "matrix", "", ""), ("biology", "", "", "", "")],
    )
    return prepare(items, make_settings())


@pytest.fixture
def cosine(vectors):
    def mean(phrase):
        total = sum(vectors[word] for word in phrase.split())
        return total / np.linalg.norm(total)

    return lambda one, other: mean(one) @ mean(other)


def of(prepared, a, b):
    return {family: rows[0] for family, rows in pair_features(prepared, np.array([[a, b]])).items()}


def test_a_title_is_counted_in_the_text_and_in_its_opening(prepared):
    found = of(prepared, 0, 1)
    assert found["title_text"][:2] == pytest.approx([2, (3 + 2 + 2) / 3])  # vector, space, vector space
    assert found["title_opening"][:2] == pytest.approx([1, 1])
    assert found["title_text"][2] > 0
    assert not found["title_text"][4:7].any()  # the first text does not speak of the second title


def test_summed_vectors_give_the_papers_sums_of_cosines(prepared, cosine):
    found, own, others = of(prepared, 0, 1), key_phrases("A vector is in a space."), key_phrases(TEXT)
    to_phrases = np.array([cosine("vector space", phrase) for phrase in others])
    counts = [(to_phrases > tenths / 10).sum() for tenths in range(1, 10)]
    weighted = [sum(cosine(mine, other) for other in others) / 1.1**place for place, mine in enumerate(own, 1)]

    assert found["title"][0] == pytest.approx(cosine("vector space", "matrix product"), abs=1e-5)
    assert found["title_text"][3] == pytest.approx(sum(cosine("vector space", p) for p in PHRASES), abs=1e-5)
    assert found["title_phrases"][:11] == pytest.approx([to_phrases.sum(), 1, *counts], abs=1e-5)
    assert found["phrases"][:10] == pytest.approx(weighted + [0] * 8, abs=1e-5)


def test_taxonomies_are_compared_rank_by_rank(prepared, cosine):
    found = of(prepared, 0, 1)
    assert found["taxonomy"] == pytest.approx([1, 0, cosine("vector", "matrix"), 0, 0], abs=1e-5)
    expected = [cosine("vector space", "algebra"), 0, cosine("vector space", "matrix"), 0, 0]
    assert found["title_taxonomy"][:5] == pytest.approx(expected, abs=1e-5)


def test_content_similarity_is_a_cosine(prepared):
    assert of(prepared, 1, 1)["content"] == pytest.approx(1)
    assert 0 < of(prepared, 0, 1)["content"] < 1
    assert of(prepared, 0, 2)["content"] == 0


def test_the_bag_of_words_tells_the_two_titles_apart(prepared):
    first, second = np.split(of(prepared, 0, 2)["title_words"], 2)
    assert (first.sum(), second.sum(), first @ second) == (2, 1, 0)


def test_aliases_and_shared_titles_are_counted(make_items, make_settings):
    items = make_items(
        ["Cell", "Cell", "Matrix", "Biology"], ["", "", "", "Cells, arrays"], aliases=[[], [], ["array"], []]
    )
    found = pair_features(prepare(items, make_settings()), np.array([[0, 3], [1, 3], [2, 3], [3, 3]]))
    assert found["title_text"][:, 0].tolist() == [1, 1, 1, 0]


def test_a_pair_does_not_depend_on_those_beside_it(prepared):
    pairs = np.random.default_rng(0).integers(3, size=(5000, 2))
    for family, rows in pair_features(prepared, pairs).items():
        assert rows[-1] == pytest.approx(of(prepared, *pairs[-1])[family], abs=1e-5)


def test_no_pairs_give_no_rows(prepared):
    assert {len(rows) for rows in pair_features(prepared, np.zeros((0, 2), np.int64)).values()} == {0}


@examples(derandomize=True, max_examples=25, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(rows=st.lists(st.tuples(st.text(), st.text()), min_size=1, max_size=4))
def test_any_text_gives_finite_features(make_items, make_settings, rows):
    prepared = prepare(make_items(*map(list, zip(*rows, strict=True))), make_settings())
    assert all(np.isfinite(found).all() for found in of(prepared, 0, len(rows) - 1).values())
