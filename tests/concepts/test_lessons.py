import numpy as np
import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import step
from prereq.learn.concepts.lessons import COVERING, across_books, ranked

FILLER = "Boats come and go in the harbour all day, and people like to watch them from the wall. " * 12
BOOK = [
    ("Welcome", f"{FILLER}Later we meet buoyancy, ballast and much else."),
    (
        "Why Things Float",
        f"{FILLER}\f{FILLER}\nWater pushes up on a hull. This push is called *buoyancy*. Buoyancy grows with the "
        "volume under water, and a boat floats when buoyancy equals its weight.",
    ),
    ("Loading", f"{FILLER}Cargo uses up spare buoyancy. {FILLER}"),
    ("Summary", "Buoyancy is an upward push. Buoyancy lifts. The keel is at the bottom.", "summary"),
]


def test_the_lesson_is_where_the_concept_is_explained_at_the_page_where_that_starts(material):
    (lesson,) = material.book("boats", BOOK).lessons("Buoyancy")
    assert (lesson["resource"], lesson["page"], lesson["printed_page"]) == ("boats: Why Things Float", 3, "103")
    assert material.tables["resources"][1]["text"][lesson["offset"] :].startswith("This push is called buoyancy")


def test_a_passing_mention_is_counted_and_is_no_lesson(material):
    rows = {row["resource"]: row for row in material.book("boats", BOOK).coverings(["Buoyancy"])}
    assert {name: row["mentions"] for name, row in rows.items()} == {
        **{"boats: Welcome": 1, "boats: Why Things Float": 3, "boats: Loading": 1}
    }
    passing = rows["boats: Loading"]
    assert passing["teaches"] < 0.5
    assert (passing["rank"], passing["offset"], passing["page"]) == (None, None, None)


def test_every_concept_that_a_teaching_section_names_has_a_lesson(material):
    rows = material.book("boats", BOOK).coverings(["Ballast", "Keel"])
    assert [(row["concept"], row["resource"], row["rank"]) for row in rows] == [("Ballast", "boats: Welcome", 1)]


def test_each_book_keeps_a_lesson_and_the_earlier_grade_comes_first(material):
    advanced = [("Buoyancy", "*Buoyancy* is the net force of pressure on a body. Buoyancy acts upwards. " * 3)]
    material.book("advanced", advanced, stage=12).book("boats", BOOK, stage=7)
    assert [row["resource"] for row in material.lessons("Buoyancy")] == [
        "boats: Why Things Float",
        "advanced: Buoyancy",
    ]


@pytest.mark.parametrize(("teaches", "mentions", "order"), [(0.45, 5, [1, 0]), (0.45, 1, [0]), (0.2, 5, [0])])
def test_an_earlier_grade_that_nearly_teaches_it_comes_first(teaches, mentions, order):
    found = np.zeros(2, COVERING)
    found["resource"], found["teaches"], found["mentions"] = [0, 1], [0.8, teaches], [9, mentions]
    found["leads_series"] = True
    rows = ranked(found, [{"stage": stage, "file": "book.pdf", "kind": "section"} for stage in (12, 7)])
    rows = rows[rows["rank"] > 0]
    assert rows["resource"].tolist() == order
    assert rows["rank"].tolist() == list(range(1, len(order) + 1))


def test_a_pin_ranks_first_even_where_the_concept_is_not_named(material):
    material.book("boats", BOOK).listed("Bath toys")
    lessons = material.lessons("Buoyancy", given=[("Bath toys", "Buoyancy", 1, False)])
    assert [(row["resource"], row["is_pinned"]) for row in lessons] == [
        *(("Bath toys", True), ("boats: Why Things Float", False))
    ]
    assert lessons[0]["teaches"] > 0.9 > lessons[1]["teaches"]


def test_the_latest_pin_of_a_teacher_beats_the_others(material):
    given = [("boats: Loading", True), ("boats: Welcome", True), ("boats: Why Things Float", False)]
    lessons = material.book("boats", BOOK).lessons("Buoyancy", given=[(r, "Buoyancy", 1, pin) for r, pin in given])
    assert [row["resource"] for row in lessons] == ["boats: Welcome", "boats: Loading", "boats: Why Things Float"]


def test_a_given_0_is_never_a_lesson(material):
    given = [("boats: Why Things Float", "Buoyancy", 0, False), ("boats: Welcome", "Ballast", 0, False)]
    rows = material.book("boats", BOOK).coverings(["Buoyancy", "Ballast"], given)
    refused = [row for row in rows if (row["resource"], row["concept"], 0, False) in given]
    assert [(row["teaches"], row["rank"]) for row in refused] == [(0, None)] * 2
    assert [row["concept"] for row in rows if row["rank"] == 1] == ["Buoyancy"]


@pytest.mark.parametrize("name", ["Work (physics)", "Newton's_laws_of_motion"])
def test_listed_names_find_their_lessons(material, name):
    text = "Work is force times distance. It follows from Newton\u2019s laws of motion."
    assert [row["resource"] for row in material.listed("r", "Doing things", text).lessons(name)] == ["r"]


def test_a_longer_name_is_no_lesson_for_its_part(material):
    material.listed("fields", text="A displacement current is a changing field. The displacement current is small.")
    material.listed("motion", text="We walked home, so our displacement was nil.")
    assert [row["resource"] for row in material.lessons("Displacement", ["Displacement current"])] == ["motion"]


def test_a_recording_s_lesson_starts_at_the_second_where_it_is_explained(material):
    segments = ["Today we get to buoyancy.", *[FILLER] * 3, "Buoyancy is the push of water.", "So buoyancy lifts us."]
    (lesson,) = material.video("talk", segments, description="A talk about boats.").lessons("Buoyancy")
    assert (lesson["start"], lesson["end"], lesson["page"]) == (90, 180, None)
    assert material.tables["resources"][0]["text"][lesson["offset"] :] == " ".join(segments[3:])


def test_mentions_are_placed_in_their_resources(material):
    material.book("boats", BOOK).coverings([("Upthrust", "buoyancy")])
    texts = {row["resource"]: row["text"] for row in material.tables["resources"]}
    rows = lake.read(material.folder, "mentions")
    assert [row["page"] for row in rows] == [1, 3, 3, 3, 4]
    assert {texts[row["resource"]][row["offset"] :][:8].lower() for row in rows} == {"buoyancy"}


def test_an_earlier_grade_that_hardly_names_it_has_another_sense():
    found = np.zeros(2, COVERING)
    found["resource"], found["teaches"], found["mentions"], found["leads_series"] = [0, 1], [0.8, 0.7], [90, 4], True
    resources = [{"stage": stage, "file": "book.pdf", "kind": "section"} for stage in (12, 7)]
    rows = ranked(across_books(found, np.arange(2)), resources)
    assert rows[rows["rank"] > 0]["resource"].tolist() == [0]


def test_a_proposed_concept_has_no_lesson_in_an_unrelated_book_that_names_it(material):
    def glossary(names):
        return [(name, f"This is called *{name}*. A {name} is a thing. {FILLER}") for name in names]

    boats, looms = ([f"{stem}{letter}" for letter in "abcdefghijkl"] for stem in ("hull", "weft"))
    material.book("boats", glossary(boats)).book("looms", glossary([*looms, boats[0]]))
    books = {"boats": boats, "looms": looms}
    material.tables["concepts"] = [{"concept": name, "proposed_in": [book]} for book in books for name in books[book]]
    material._write(given_containment=[])
    step.find_lessons("c", material.folder, Settings(), material.folder)
    rows = [row for row in lake.read(material.folder, "coverings") if row["concept"] == boats[0]]
    assert [(row["resource"], row["rank"], row["mentions"]) for row in rows] == [
        ("boats: hulla", 1, 3),
        ("looms: hulla", None, 3),
    ]
