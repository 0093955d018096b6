from datetime import date

import numpy as np
import openpyxl
import pytest

from made_release import make_release
from prereq.core.pairs import Labels
from prereq.ingest.collection.reviews import read_reviews
from prereq.serve.review.choice import choose_pairs
from prereq.serve.review.workbook import write_workbook


def answer_and_read(file):
    """Say yes on every row, and read the sheet as a run does."""
    book = openpyxl.load_workbook(file)
    for row in book.active.iter_rows(min_row=2):
        row[3].value, row[5].value = "yes", date(2026, 5, 6)
    (file.parent / "reviews").mkdir()
    book.save(file.parent / "reviews" / file.name)
    return read_reviews(file.parent, [])


def test_a_filled_sheet_comes_back_with_odd_names_who_and_when(prereq, odd_names, tmp_path):
    file = tmp_path / "odd.xlsx"
    prereq("review", "--collection", "odd", "--reviewer", "=Ann", "--out", file)
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(file).active for cell in row}
    reviews = answer_and_read(file)
    assert {row.first for row in reviews} == set(odd_names[:-1])
    assert {(row.action, row.reviewer, row.date) for row in reviews} == {("confirm", "=Ann", date(2026, 5, 6))}


def test_a_control_character_survives_the_sheet(tmp_path):
    names = {"prerequisite": "bell\x07", "dependent": "b"}
    about = {f"{end}_{part}": "" for end in names for part in ("title", "summary")}
    write_workbook([names | about | {"level": "concept", "score": 0.5}], None, tmp_path / "a.xlsx")
    assert answer_and_read(tmp_path / "a.xlsx")[0].first == "bell\x07"


def test_the_sheet_covers_both_levels_with_evidence(prereq, tmp_path):
    prereq("review", "--collection", "physics", "--out", tmp_path / "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    asked = {row[1:3]: dict(zip(header, row, strict=True)) for row in rows}
    assert set(asked) == {("Force", "Work (physics)"), ("Work (physics)", "Heat"), ("v1", "v2")}
    assert "pages 12-14" in asked["Force", "Work (physics)"]["evidence"]
    assert asked["v1", "v2"]["about the first"] == "Moving things"


def test_sections_that_every_chapter_has_are_not_asked_about(prereq, tmp_path):
    titles = {"s1": "Lists", "s2": "Loops"} | {f"e{number}": "Exercises" for number in range(4)}
    section = {"collection": "c", "kind": "section", "series": "book"}
    call = {"collection": "c", "level": "resource", "score": 0.5}
    tables = {
        "resources": [section | {"resource": name, "title": title} for name, title in titles.items()],
        "close_calls": [
            call | {"prerequisite": first, "dependent": second}
            for first, second in [("e0", "s2"), ("s1", "e1"), ("s1", "s2")]
        ],
    }
    prereq("review", "--out", tmp_path / "a.xlsx", at=make_release(tmp_path, tables))
    _, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert [row[1:3] for row in rows] == [("s1", "s2")]


def test_no_file_is_overwritten_and_the_sources_are_left_alone(prereq, home, tmp_path):
    (tmp_path / "a.xlsx").write_text("answers")
    for out, complaint in [
        (tmp_path / "a.xlsx", "exists"),
        (home.sources / "a.xlsx", "never changes"),
        ("a.csv", ".xlsx"),
    ]:
        assert complaint in prereq("review", "--collection", "physics", "--out", out, fails=True)
    assert (tmp_path / "a.xlsx").read_text() == "answers"
    assert "no doubtful pair" in prereq("review", "--collection", "odd", "--level", "resource", fails=True)


def test_disagreements_are_listed(prereq):
    assert prereq("review", "--collection", "physics", "--disagreements").splitlines() == [
        "Mass -> Force: yes stands",
        "  yes: Ann on 2026-03-02, concept_labels.csv",
        "  no:  Bo on 2026-03-01",
    ]


def choose(pairs, score, count, given=()):
    known = np.array(given, np.int64).reshape(-1, 3)
    labels = Labels(known[:, :2], known[:, 2], np.ones(len(known), bool))
    return choose_pairs(np.array(pairs, np.int64).reshape(-1, 2), np.array(score), labels, count).tolist()


def test_the_doubtful_pair_comes_first():
    assert choose([[0, 1], [2, 3], [4, 5]], [0.99, 0.5, 0.02], 1) == [1]


def test_a_pair_that_settles_others_comes_first():
    # A yes to 4 before 5 also answers 6 before 5.
    pairs = [[0, 1], [2, 1], [6, 5], [4, 5]]
    assert choose(pairs, [0.7] * 4, 1, given=[(6, 4, 1), (2, 0, 0)]) == [3]


def test_items_without_answers_come_first():
    assert choose([[0, 1], [2, 3]], [0.5, 0.5], 1, given=[(0, 4, 0), (5, 1, 0)]) == [1]


@pytest.mark.parametrize(("pairs", "count"), [([], 0), ([[0, 1], [1, 0]], 1), ([[0, 1], [0, 2]], 2)])
def test_the_pairs_run_out_and_none_is_asked_both_ways(pairs, count):
    assert len(set(choose(pairs, [1.0] * len(pairs), 5))) == count
