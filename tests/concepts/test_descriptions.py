import pytest

from prereq.learn.concepts.descriptions import Describer
from prereq.learn.concepts.models import load_models
from prereq.learn.concepts.propose import read_candidates
from prereq.learn.concepts.vocabulary import name_key, vocabulary
from prereq.learn.concepts.volumes import Passage


def describe(name, text):
    found = read_candidates([Passage("Weaving", text)], vocabulary(False), [name_key(name)])
    return Describer(found, load_models().definitions.merit(found.cues)).describe(found.keys.index(name_key(name)))[1]


@pytest.mark.parametrize(
    ("name", "other", "definition"),
    [
        ("heddle", "A heddle is a rather useful thing.", "A heddle is a wire that lifts one thread of the warp."),
        ("sett", "A close sett makes the cloth stiff.", "The sett of a cloth is the number of its threads per inch."),
        ("worsted", "Worsted cloth sells well in town.", "Worsted yarns are those which are combed before spinning."),
        (
            "Quill's law",
            "In 1871 a weaver found a rule, known as Quill's law.",
            "Quill's law states that wet cloth shrinks most along its warp.",
        ),
    ],
)
def test_a_definition_beats_an_opinion_a_use_and_a_story(name, other, definition):
    assert describe(name, f"{other}\n{definition}") == describe(name, f"{definition}\n{other}") == definition


def test_a_definition_is_found_after_a_connective_and_is_quoted_without_it():
    text = "The sett matters to every weaver. In other words, the sett of a cloth is the number of threads per inch."
    assert describe("sett", text) == "The sett of a cloth is the number of threads per inch."


def test_a_law_is_quoted_with_the_statement_that_follows_its_name():
    text = "Weavers rely on a rule called Quill's law. It states that wet cloth shrinks most along its warp."
    assert describe("Quill's law", text) == text


def test_a_short_formula_completes_its_sentence():
    text = "The number of threads per inch is called the sett, and is denoted by S\nS = n/w (2.1)\nNow we can weave."
    assert describe("sett", text).endswith("is called the sett, and is denoted by S: S = n/w.")
