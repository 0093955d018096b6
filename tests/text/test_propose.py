import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.learn.concepts import propose
from prereq.learn.concepts.definitions import Terms
from prereq.learn.concepts.headings import heading_parts
from prereq.learn.concepts.propose import propose_concepts

STACK = "A stack is a list that grows and shrinks at one end."
POINTER = "The place of the top item is called the stack pointer."
BOOK = {
    "Preface": "I wrote this preface for my students. Skip the preface if you are in a hurry to start.",
    "1.1 Stacks": f"Many programs in this book will need a stack. {STACK} {POINTER} A push moves the stack pointer up. "
    "A pop moves the stack pointer down again.",
    "1.2 Add and remove": "We can add an item at any time we like. You may also remove it, or add it again later on.",
    "Exercises": "Do each of these exercises with a pencil. The last of the exercises is the hardest one.",
    "2 INTRODUCTION TO BINARY SEARCH": "We look for a name in a sorted list by binary search.",
    "2.1 A happy ending": "Now we have found the name that we were after.",
    "Summary": "",
}


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Chapter 3: The Chain Rule (optional)", ["Chain Rule"]),
        ("2_applications of the product rule part 2", ["product rule"]),
        ("A.1 Odd and even functions", ["Odd functions", "even functions"]),
        ("II Graph algorithms", ["Graph algorithms"]),
        ("X-rays", ["X-rays"]),
        ("Bellman\u2013Ford algorithm", ["Bellman\u2013Ford algorithm"]),
        ("What is a program?", ["program"]),
        ("Strings are immutable", ["Strings"]),
        ("The while loop", ["while loop"]),
        ("Review questions", []),
        ("Further Reading", []),
        ("Lecture 12", []),
        ("A more complicated example", []),
        ("The First Example: Hello, World!", []),
        ("", []),
    ],
)
def test_the_names_in_a_heading(heading, names):
    assert [listed[0] for listed in heading_parts(heading)] == names


def test_a_book_gives_its_terms_in_order_with_their_definitions():
    assert propose_concepts(list(BOOK), list(BOOK.values())) == [
        ("Stacks", STACK),
        ("Stack pointer", POINTER),
        ("Binary search", BOOK["2 INTRODUCTION TO BINARY SEARCH"]),
    ]


def test_a_name_with_a_dash_is_found_in_the_text():
    text = "The Bellman\u2013Ford algorithm finds the shortest paths from one node."
    assert propose_concepts(["Bellman-Ford algorithm"], [text]) == [("Bellman-Ford algorithm", text)]


def test_a_heading_that_every_chapter_has_is_no_concept():
    assert propose_concepts(["Ada Byron"] * 4, ["Some words follow the name of the author."] * 4) == []


def test_titles_alone_give_each_concept_once():
    titles = ["Acid Rain I", "Acid rain part 2", "Introduction", "Magnets", "Magnet"]
    assert propose_concepts(titles, [""] * 5) == [("Acid Rain", ""), ("Magnets", "")]


@pytest.mark.parametrize(
    ("used", "variant"),
    [("Docstring", "Doc strings")],
)
def test_of_two_spellings_the_one_in_use_stays(used, variant):
    text = f"We shall often have need of the {used.lower()} in this book. " * 3
    assert [name for name, _ in propose_concepts([variant, used], ["", text])] == [used]


@pytest.mark.parametrize(
    ("sentence", "defines"),
    [
        ("A shape with no corners at all is called a circle.", True),
        ("Now we come to a round shape called the circle.", True),
        ("Now write a function called circle that draws one.", False),
        ("The value goes back to the code that called the circle.", False),
    ],
)
def test_not_all_that_is_called_is_defined(sentence, defines):
    assert [use.defines for use in Terms(["circle"]).uses(sentence)] == [defines]


def test_a_transcript_without_full_stops_gives_a_short_description():
    transcript = "and so we go on " * 200 + "this is called entropy and " + "so we go on " * 200
    [(name, description)] = propose_concepts(["entropy"], [transcript])
    assert name == "Entropy"
    assert "called entropy" in description
    assert len(description) <= 400


def test_the_best_supported_are_kept_at_the_limit(monkeypatch):
    monkeypatch.setattr(propose, "MOST_CONCEPTS", 1)
    assert propose_concepts(["Magnets", "Stacks"], ["", STACK]) == [("Stacks", STACK)]


def test_nothing_gives_nothing():
    assert propose_concepts([], []) == []
    assert propose_concepts([""], [""]) == []


PIECES = st.sampled_from(
    ["a ", "stack", " is a ", " of ", " and ", "(", ")", "-", "'s", ". ", "_", "\u0130", "\u00df", " "]
)
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=25).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=4))
def test_any_input_gives_distinct_names(rows):
    names = [name for name, _ in propose_concepts([heading for heading, _ in rows], [text for _, text in rows])]
    assert all(name and name == name.strip() for name in names)
    assert len(set(names)) == len(names)
