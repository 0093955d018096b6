from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.text.mentions import Finder, Names, batches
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


def located(spellings, *texts):
    found = zip(*Finder(spellings).locate(texts), strict=True)
    return [(int(item), texts[text][start:end]) for text, item, start, end in found]


def test_the_longest_name_wins():
    names = [["Displacement"], ["Displacement current"], ["Electric current", "Current"]]
    found = located(names, "Displacement currents are no electric current.", "", " A displacement. Current flows")
    assert found == [(1, "Displacement currents"), (2, "electric current"), (0, "displacement"), (2, "Current")]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Newton's_laws_of_motion", "Newton\u2019s law of\nmotion"),
        ("Work_(physics)", "WORK"),
        ("Gauss's law", "Gauss\u2019 law"),
        ("Ampère-Maxwell law", "Ampere\u2013Maxwell law"),
        ("Schrödinger equation", "Schro\u0308dinger equations"),
        ("Electric field", "electric \ufb01eld"),
        ("Lens", "lenses"),
        ("Atomic nucleus", "atomic nuclei"),
        ("Mass", "masses"),
        ("API", "APIs"),
        ("C++", "C++"),
    ],
)
def test_a_name_is_found_as_books_write_it(name, written):
    assert located([[name]], f"\U0001d465 and {written}, too") == [(0, written)]


def test_a_name_that_is_also_an_everyday_word_needs_its_capitals():
    assert located([["OR"], ["C"], ["AC"]], "c or C, OR ac") == [(1, "C"), (0, "OR"), (2, "ac")]


def test_items_that_share_a_name_are_each_found_once():
    assert located([["Cell (biology)", "cells"], ["Cell (battery)"]], "a cell") == [(0, "cell"), (1, "cell")]


def test_nothing_is_located_without_names_or_texts():
    assert located([], "text") == located([["name"]]) == located([["+"], [""]], "a + b", "") == []


@given(st.lists(st.integers(0, 30)))
def test_batches_hold_everything_once(sizes):
    assert [size for batch in batches(sizes, 20) for size in sizes[batch]] == sizes


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["AIDS", "LED", "Bile"], "Bile aids us, and that led to LEDs for AIDS.", ["Bile", "LEDs", "AIDS"]),
        (["MAC"], "Mac OS X checks the MAC.", ["MAC"]),
        (["NO", "No"], "No one made No, and no NO either.", ["No", "NO"]),
        (["Vitamin A", "OR gate"], "Give a vitamin a day, or gate it. Vitamin A helps.", ["Vitamin A"]),
        (["RAM", "Vitamin A"], "so i think the ram needs vitamin a", ["ram", "vitamin a"]),
        (["RAM", "WHO"], "SO THE RAM IS FULL", ["RAM"]),
        (["MASS", "MOMENTUM"], "A mass has momentum.", ["mass", "momentum"]),
        (["C", "Node", "NET"], "In C++, C# or Node.js on .NET, as in C.", ["C"]),
        (["C#", ".NET", "Na+/K+ pump"], "Cast a net. Net c# on .NET, a Na+/K+ pump", ["c#", ".NET", "Na+/K+ pump"]),
        (["Force", "Mass"], "A force.Mass and force+mass", ["force", "Mass", "force", "mass"]),
    ],
)
def test_case_and_signs_count_where_they_make_the_name(names, text, expected):
    assert [written for _, written in located([[name] for name in names], text)] == expected


def test_symbols_that_differ_only_in_case_are_kept_apart():
    found = located([["CO"], ["Co"], ["Mg"], ["mg"]], "Ores of Co give off CO, with 5 mg of Mg.")
    assert found == [(1, "Co"), (0, "CO"), (3, "mg"), (2, "Mg")]


def test_an_acronym_means_what_was_last_spelt_out():
    names = [["Mandatory access control", "MAC"], ["Media access control", "MAC"]]
    texts = ["Mandatory access control (MAC) is strict.", "So is MAC.", "Media access control: MAC is a layer."]
    assert [item for item, _ in located(names, *texts)] == [0, 0, 0, 1, 1]
    other = "A message authentication code (MAC) signs. Check the MAC."
    assert [item for item, _ in located(names[:1], texts[0], other, texts[0])] == [0, 0, 0, 0]
