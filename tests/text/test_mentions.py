from prereq.text.mentions import Names, words


def test_case_underscores_and_plurals_are_folded():
    assert words("Vector_Spaces, identities; MASS") == ["vector", "space", "identity", "mass"]


def test_whole_words_and_phrases_are_counted_by_any_spelling():
    names = Names([["Work (physics)"], ["vector"], ["vector space", "linear space"], ["+"]])
    texts = ["Work on a network", "Vector spaces are linear spaces of vectors", "a linear", ""]
    assert names.count(texts).toarray().tolist() == [[1, 0, 0, 0], [0, 2, 2, 0], [0] * 4, [0] * 4]


def test_no_names_or_no_texts():
    assert Names([]).count(["text"]).shape == (1, 0)
    assert Names([["name"]]).count([]).shape == (0, 1)
