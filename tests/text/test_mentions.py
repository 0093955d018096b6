from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.text.mentions import Names
from prereq.text.tokens import Tokens, words


def test_case_underscores_and_plurals_are_folded():
    assert words("Vector_Spaces, identities; MASS") == ["vector", "space", "identity", "mass"]


def test_whole_words_and_phrases_are_counted_by_any_spelling():
    names = Names([["Work (physics)"], ["vector"], ["vector space", "linear space"], ["+"]])
    texts = ["Work on a network", "Vector spaces are linear spaces of vectors", "a linear", ""]
    assert names.count(texts).toarray().tolist() == [[1, 0, 0, 0], [0, 2, 2, 0], [0] * 4, [0] * 4]


def test_no_names_or_no_texts():
    assert Names([]).count(["text"]).shape == (1, 0)
    assert Names([["name"]]).count([]).shape == (0, 1)


def test_a_name_does_not_run_on_into_the_next_text():
    found = Names([["vector space"], ["space"]]).find(Tokens.read(["a vector", "space, or vector space"]))
    assert found.tolist() == [[1, 1, 0], [1, 0, 2], [1, 1, 3]]


@settings(derandomize=True)
@given(st.lists(st.text()), st.lists(st.text("as _-\n\xa0ßﬁ")))
def test_texts_read_together_have_the_words_that_each_has_alone(some, more):
    tokens = Tokens.read(some) + Tokens.read(more)
    read = [[tokens.vocabulary[number] for number in tokens.numbers[a:b]] for a, b in pairwise(tokens.starts)]
    assert read == [words(text) for text in some + more]
    assert len(set(tokens.vocabulary)) == len(tokens.vocabulary)
