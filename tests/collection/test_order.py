import pytest

from prereq.core.errors import RejectedError
from prereq.ingest.collection import stages

LIST = {"concepts.csv": "concept\nFraction\n"}


def book(text):
    return [("1", "Start", f"{text} begins"), ("2", "End", f"{text} ends")]


@pytest.mark.parametrize(
    ("file", "stage"),
    {
        "textbooks/grade-09/a.pdf": 9,
        "textbooks/Science/Class 10/a.pdf": 10,
        "textbooks/Class XII/Class 3.pdf": 12,
        "textbooks/7th_grade_maths.pdf": 7,
        "textbooks/10th class/a.pdf": 10,
        "textbooks/Grades 9-12/Grade11.pdf": 11,
        "textbooks/Kindergarten/a.pdf": 0,
        "videos/year 8/a.mp4": 8,
        "videos/Class 3.mp4": None,
        "textbooks/First class functions.pdf": None,
        "textbooks/year 2024/upgrade 2.pdf": None,
    }.items(),
)
def test_a_path_may_name_a_grade(file, stage):
    assert stages.of_file(file) == stage


def test_a_grade_cell_needs_only_the_number():
    cells = {"7": 7, "K": 0, "VIII": 8, "9-10": 9, "Grade 3": 3, "2nd": 2, "College": 13, "": None, "B2": None}
    assert {cell: stages.of_grade(cell) for cell in cells} == cells


def test_reading_order_runs_by_stage_then_book_then_position(load):
    books = {f"textbooks/{name}.pdf": book(name) for name in ("Class 10/a", "grade-9/b", "atlas")}
    tables = load(LIST | {"resources.csv": "resource,grade,position\nv,9,1\nloose,8,\n"}, books)
    assert tables.column("resources", "resource", "stage", "grade", "reading_order") == [
        ("v", 9, "9", 1),
        ("loose", 8, "8", None),
        ("atlas: 1 Start", None, None, 6),
        ("atlas: 2 End", None, None, 7),
        ("Class 10: 1 Start", 10, "10", 4),
        ("Class 10: 2 End", 10, "10", 5),
        ("grade-9: 1 Start", 9, "9", 2),
        ("grade-9: 2 End", 9, "9", 3),
    ]


def test_a_row_a_book_outranks_folder_names(load):
    books = {f"textbooks/{name}.pdf": book(name)[:1] for name in ("algebra", "grade 3/x", "numbers")}
    sheet = "book,grade,position\nAlgebra.pdf,7.0,2\nnumbers,7,1\ngrade 3,8,\nalgebre,n/a,\n"
    tables = load(LIST | {"Books.csv": sheet}, books)
    assert tables.column("resources", "stage", "reading_order") == [(7, 2), (8, 3), (7, 1)]
    assert tables.problems == [("unknown_book", 5)]
    with pytest.raises(RejectedError, match=r'books\.csv: row 2: "hard" is not a grade'):
        load(LIST | {"books.csv": "book,grade\nalgebra,hard\n"}, books)


def test_only_teaching_sections_are_resources_unless_a_sheet_uses_another(load):
    books = {
        "textbooks/b.pdf": [
            ("1", "Halves", "Cut it in two.", "teaching"),
            (None, "Drill", "Halve each.", "exercises"),
            (None, "Recap", "We cut.", "summary"),
        ]
    }
    tables = load(LIST, books)
    assert tables.column("resources", "resource", "printed_page") == [("b: 1 Halves", "101")]
    assert tables.column("sections", "resource") == ["b: 1 Halves", None, None]
    tables = load(LIST | {"reviews/a.csv": "action,item\nkeep,b: Recap\n"}, books)
    assert tables.column("sections", "resource") == ["b: 1 Halves", None, "b: Recap"]
    assert list(tables.ids("resource")) == ["b: 1 Halves", "b: Recap"]
