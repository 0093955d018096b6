import pytest

from prereq.ingest.collection.layout import role
from prereq.text.names import NameIndex


@pytest.mark.parametrize("typed", ["newton's_law", " NEWTON\u2019S \u00a0law", "\uff2eewton's law"])
def test_case_underscores_and_spacing_do_not_matter(typed):
    assert NameIndex(["Force", "Newton's law"]).find(typed) == "Newton's law"


def test_names_that_differ_only_in_case_need_the_exact_spelling():
    index = NameIndex(["CO", "Co", "C", "C++", "x²", "x2"])
    assert [index.find(name) for name in ("CO", "Co", "co", "c++", "X²")] == ["CO", "Co", None, "C++", "x²"]


def test_a_spreadsheet_guard_before_a_formula_is_ignored():
    assert NameIndex(["=1+1"]).find("'=1+1") == "=1+1"


def test_nearest():
    assert NameIndex(["Force", "Fraction", "Mass"]).nearest("fractoin") == ["Fraction"]
    assert NameIndex([]).nearest("anything") == []


@pytest.mark.parametrize(
    ("path", "expected"),
    {
        "Concept Labels.XLSX": "sheet",
        "concept_label.csv": "sheet",
        "Reviews/spring/anna.ods": "review",
        "textbooks/algebra/1.PDF": "book",
        "videos/unit 1/a.MOV": "recording",
        "videos/a.en.vtt": "captions",
        "videos/._a.mp4": None,
        "textbooks/__MACOSX/a.pdf": None,
        "~$concepts.xlsx": None,
        "old/concepts.csv": None,
        "timetable.csv": None,
        "README.md": None,
    }.items(),
)
def test_role(path, expected):
    assert role(path) == expected
