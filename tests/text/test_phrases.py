import itertools

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.text.phrases import _word_ranks, chunks, key_phrases

LESSON = """
    Today we talk about binary trees. A binary tree has a root, and the root has children. So, um, my cat is asleep.
    The height of a binary tree is the length of its longest path. Binary trees make searching quick.
"""


def test_the_subject_of_a_text_ranks_first_and_only_once():
    found = key_phrases(LESSON)
    assert found[:2] == ["binary trees", "root"]
    assert "binary tree" not in found
    assert len(key_phrases(LESSON, 3)) == 3


def test_phrases_end_at_stop_words_numbers_and_punctuation():
    text = "We\u2019ll use Newton\u2019s law, 3 red-black trees and heat."
    assert chunks(text) == [("newton's", "law"), ("red-black", "trees"), ("heat",)]


def test_word_ranks_are_pagerank():
    path = ["tree", "root", "tree", "leaf", "node", "root", "edge"]
    expected = nx.pagerank(nx.MultiGraph(list(itertools.pairwise(path))))
    ranks = _word_ranks([tuple(path)])
    assert {word: rank / len(ranks) for word, rank in ranks.items()} == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("text", "expected"), [("", []), ("and so on, 1 + 2", []), ("Entropy", ["entropy"])])
def test_tiny_texts(text, expected):
    assert key_phrases(text) == expected


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
def test_any_text_gives_distinct_short_phrases(text):
    found = key_phrases(text)
    assert len(set(found)) == len(found)
    assert all(1 <= len(phrase.split()) <= 4 for phrase in found)
