from datetime import date

import numpy as np
import openpyxl
import pytest

from made_release import make_release
from prereq.core.ids import new_id
from prereq.core.pairs import Labels
from prereq.corrections import edits
from prereq.corrections.reviews import read_reviews
from prereq.corrections.statements import Statement
from prereq.serve.guide.guide import Guide
from prereq.serve.review.choice import choose_pairs
from prereq.serve.review.queue import questions
from prereq.serve.review.records import Candidate, Question
from prereq.serve.review.workbook import write_workbook


def answer_and_read(file, **answers):
    """Fill in these columns on every row of each tab that has them, and read the sheet as a run does."""
    book = openpyxl.load_workbook(file)
    for tab in book:
        for header, *cells in tab.columns:
            for cell in cells if header.value in answers else []:
                cell.value = answers[header.value]
    (file.parent / "reviews").mkdir(exist_ok=True)
    book.save(file.parent / "reviews" / file.name)
    return read_reviews("c", file.parent, f"reviews/{file.name}", [])


def rows(columns, *lines):
    return [{"collection": "c", "level": "concept"} | dict(zip(columns.split(), line, strict=False)) for line in lines]


def items(columns, *lines):
    return [{key: value for key, value in row.items() if key != "level"} for row in rows(columns, *lines)]


@pytest.fixture(scope="module")
def optics(tmp_path_factory):
    """Light -> Ray -> Lens <- Figure, and Wave -> Sound, with sections."""
    edges = [("Light", "Ray", 0.8), ("Ray", "Lens", 0.9), ("Figure", "Lens", 0.6), ("Wave", "Sound", 0.5)]
    calls = [("Focus", "Lens", 0.45), ("Light", "Lens", 0.7), ("Wave", "Light", 0.4), ("Focus", "Ray", 0.03)]
    sure = [(name, "proposed", 0.9) for name in ("Light", "Ray", "Lens", "Focus", "Sound", "Echo")]
    titles = {"s1": "Lists", "s2": "Loops"} | {f"e{number}": "Introduction" for number in range(4)}
    sections = [("e0", "s2", 0.5, "resource"), ("s1", "e1", 0.5, "resource"), ("s1", "s2", 0.5, "resource")]
    tables = {
        "concepts": items("concept origin confidence", *sure, ("Figure", "proposed", 0.2), ("Wave", "proposed", 0.4)),
        "resources": items("resource title kind series", *[(*each, "section", "book") for each in titles.items()]),
        "edges": rows("prerequisite dependent score origin", *[(*edge, "predicted") for edge in edges]),
        "close_calls": rows("prerequisite dependent score level", *edges, *calls, *sections),
        "coverings": items("resource concept mentions teaches", ("s1", "Sound", 4, 0.9), ("s1", "Light", 3, 0.1)),
    }
    return make_release(tmp_path_factory.mktemp("optics"), tables)


def ask(home, *targets, **options):
    release, graph = Guide(home.root).read(None)
    asked = questions(release, graph, [graph.names.find(target) for target in targets], **options)
    return [(question.item, [candidate.item for candidate in question.candidates]) for question in asked]


def test_a_target_gets_its_doubtful_steps_then_itself_then_its_nearest_steps(optics):
    assert ask(optics, "lens") == [
        ("Figure", []),
        ("Lens", ["Focus", "Ray", "Figure", "Light"]),
        ("Ray", ["Light", "Focus"]),
        ("Light", ["Wave"]),
    ]


def test_every_target_gets_a_share_and_is_offered_what_its_lesson_uses(optics):
    assert dict(ask(optics, "Lens", "Sound", pairs=4)) == {"Sound": ["Wave", "Light"], "Lens": ["Focus", "Ray"]}


def test_doubtful_concepts_come_first(optics):
    assert ask(optics)[:2] == [("Figure", []), ("Wave", [])]


def test_sections_are_asked_about_only_on_request_and_never_those_that_every_chapter_has(optics):
    assert "s2" not in dict(ask(optics))
    assert ask(optics, level="resource") == [("s2", ["s1"])]


def test_what_the_editor_has_saved_is_not_asked_again(optics):
    rows = [("keep", "Figure", ""), ("deny", "Focus", "Lens"), ("drop", "Light", "")]
    edits.save(folder := optics.collections / "c", id := edits.new_id(), [Statement(*row, "", 0) for row in rows])
    asked = ask(optics, "Lens")
    (folder / edits.file_of(id)).unlink()
    assert asked == [("Lens", ["Ray", "Figure"]), ("Ray", ["Focus"])]


def test_both_tabs_come_back_with_their_ids(prereq, optics, tmp_path):
    prereq("review", "--target", "Sound", "--out", tmp_path / "a.xlsx", at=optics)
    assert answer_and_read(tmp_path / "a.xlsx") == []
    read = answer_and_read(tmp_path / "a.xlsx", verdict="no", action="keep", **{"also needs": "Air"})
    wave, sound = (new_id("c", "concept", name) for name in ("Wave", "Sound"))
    assert [(row.action, row.first, row.second, row.typed_ids) for row in (*read[:2], read[-1])] == [
        ("deny", "Wave", "Sound", (wave, sound)),
        ("confirm", "Air", "Sound", ("", sound)),
        ("keep", "Wave", "", (wave, "")),
    ]
    assert "Did you mean" in prereq("review", "--target", "Sond", at=optics, fails=True)


def test_a_filled_sheet_comes_back_with_odd_names_who_and_when(prereq, odd_names, tmp_path):
    file = tmp_path / "odd.xlsx"
    prereq("review", "--collection", "odd", "--reviewer", "=Ann", "--out", file)
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(file).active for cell in row}
    reviews = answer_and_read(file, verdict="yes", date=date(2026, 5, 6))
    assert {row.first for row in reviews} == set(odd_names[:-1])
    assert {(row.action, row.reviewer, row.date) for row in reviews} == {("confirm", "=Ann", date(2026, 5, 6))}


def test_a_control_character_survives_the_sheet(tmp_path):
    bell = Candidate("1", "bell\x07", "", None, 0.5, [])
    write_workbook(
        [Question("prerequisites", "concept", "2", "b", "", None, None, [], [bell])], None, tmp_path / "a.xlsx"
    )
    assert answer_and_read(tmp_path / "a.xlsx", verdict="yes")[0].first == "bell\x07"


def test_the_sheet_covers_both_levels_with_evidence(prereq, tmp_path):
    prereq("review", "--collection", "physics", "--out", tmp_path / "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    asked = {row[1:3]: dict(zip(header, row, strict=True)) for row in rows}
    assert set(asked) == {("Force", "Work (physics)"), ("Work (physics)", "Heat"), ("v1", "v2")}
    assert "pages 12-14" in asked["Force", "Work (physics)"]["evidence"]
    assert asked["v1", "v2"]["about the first"].startswith("Moving things")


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


def test_pairs_of_nearly_equal_worth_are_asked_a_dependent_at_a_time():
    pairs = [[0, 9], [1, 8], [2, 9], [3, 8], [4, 9]]
    assert [pairs[row][1] for row in choose(pairs, [0.5, 0.5, 0.45, 0.45, 0.001], 4)] in ([9, 9, 8, 8], [8, 8, 9, 9])
