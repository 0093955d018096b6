import random
import tempfile
from pathlib import Path

import numpy as np
import pytest

from prereq.core import lake
from prereq.learn.training import candidates
from prereq.learn.training.evaluate import evaluate
from prereq.learn.training.inputs import load
from prereq.learn.training.step import train
from training.school import School, label, precedes, school, settings_in

pytestmark = pytest.mark.usefixtures("private_cache")


def run(made, tmp_path, name="school", models=("rules",)):
    folder = made.write(Path(tempfile.mkdtemp(dir=tmp_path)), name)
    (out := folder / "out").mkdir()
    train(name, folder, settings_in(tmp_path, models), out)
    tables = {table: lake.read(out, table) for table in lake.TRAINED}
    assert all(row.pop("collection") == name for rows in tables.values() for row in rows)
    return tables


def scores_of(tables, model, column="score"):
    return {(row["prerequisite"], row["dependent"]): row[column] for row in tables["scores"] if row["model"] == model}


def test_an_empty_collection_gives_empty_tables(tmp_path):
    assert run(School(), tmp_path, models=("gkrom",)) == {table: [] for table in lake.TRAINED}


@pytest.mark.parametrize("names", ["a", "abc"])
def test_with_no_labels_rules_is_the_default_and_the_others_say_why(tmp_path, names):
    tables = run(School({"concepts": [{"concept": name} for name in names]}), tmp_path, models=("gkrom",))
    rules, gkrom = tables["models"]
    assert (rules["status"], rules["is_default"]) == ("trained", True)
    assert (gkrom["status"], gkrom["is_default"]) == ("fallback", False)
    assert "there are 0" in gkrom["note"]
    assert len(tables["scores"]) == len(names) * (len(names) - 1)
    assert tables["metrics"] == []


def test_rules_follows_chains_and_a_given_zero_outranks_them(tmp_path):
    given = [label(a, b, value) for a, b, value in ["ab1", "bc1", "cd1", "ad0", "ea0"]]
    scores = scores_of(run(School({"concepts": [{"concept": n} for n in "abcde"], "labels": given}), tmp_path), "rules")
    assert scores["a", "b"] == 1
    assert scores["a", "d"] == 0
    assert scores["a", "c"] > 0.5
    assert scores["c", "a"] < 0.05 < scores["b", "e"]


def test_published_scores_know_the_held_out_labels_and_graded_ones_do_not(tmp_path):
    made = school()
    tables = run(made, tmp_path, models=("gkrom",))
    held = [row for row in made.tables["labels"] if row["split"] == "test"]
    assert all(scores_of(tables, "rules")[row["prerequisite"], row["dependent"]] == row["label"] for row in held)
    assert [row["model"] for row in tables["models"] if row["is_default"]] == ["gkrom"]

    for row in held:
        row["label"] = 1 - row["label"]
    flipped = run(made, tmp_path, models=("gkrom",))
    assert len(tables["held_out"]) > len(held)
    assert [row["score"] for row in flipped["held_out"]] == [row["score"] for row in tables["held_out"]]
    assert scores_of(flipped, "gkrom") != scores_of(tables, "gkrom")


def test_neither_the_name_nor_the_order_of_rows_matters(tmp_path):
    made = school(lessons=True)
    before = run(made, tmp_path, "one", ("gkrom",))
    for rows in made.tables.values():
        random.Random(0).shuffle(rows)
    assert run(made, tmp_path, "other", ("gkrom",)) == before


@pytest.mark.parametrize("negatives", ["given", "sampled"])
def test_overall_is_for_all_pairs_and_so_is_score_when_no_zero_is_given(tmp_path, negatives):
    tables = run(school(negatives=negatives), tmp_path, models=("gkrom",))
    score, overall = scores_of(tables, "gkrom"), scores_of(tables, "gkrom", "overall")
    assert np.mean(list(overall.values())) == pytest.approx(np.mean([precedes(*pair) for pair in overall]), rel=0.3)
    assert (score == overall) == (negatives == "sampled")


def test_books_are_numbered_in_reading_order_and_not_by_name(tmp_path):
    books = {"book10": 3, "book2": 2, "intro": 1}
    rows = [{"resource": name, "series": name, "position": 1, "reading_order": at} for name, at in books.items()]
    resources = load(School({"resources": rows}).write(tmp_path))[0].items["resource"]
    assert dict(zip(resources.names, resources.series, strict=True)) == {"intro": 0, "book2": 1, "book10": 2}


def test_a_large_collection_scores_candidates_both_ways(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 1000)
    made = school(parts=9, negatives="sampled")
    tables = run(made, tmp_path)
    scores = scores_of(tables, "rules")
    assert len(scores) == len(tables["scores"])
    assert all((b, a) in scores and a != b for a, b in scores)
    assert all((row["prerequisite"], row["dependent"]) in scores for row in made.tables["labels"] if row["label"])
    assert tables["models"][0]["coverage"] > 0.8
    assert 0 < tables["models"][0]["background"] < 0.2
    assert {row["holdout"] for row in tables["metrics"]} == {"pairs", "unimplied", "items"}


def test_a_large_collection_scores_a_bounded_number_of_pairs_an_item(tmp_path, monkeypatch):
    """An item brings up to 90 partners (30 candidates, 20 likely and 40 chained), each scored both ways."""
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 1000)
    made = school(parts=27, negatives="sampled")
    size = len(made.tables["concepts"])
    assert len(run(made, tmp_path)["scores"]) <= 2 * 90 * size < size * size / 2


def test_coverage_does_not_count_edges_that_only_their_label_reveals(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 1000)
    names = [f"subject{n % 8} lesson{n}" for n in range(200)] + [f"subject{n % 8} part{n}" for n in range(200)]
    shuffled = random.Random(0).sample(names, len(names))
    given = [label(a, b, 1) for a, b in zip(shuffled[::2], shuffled[1::2], strict=True)]
    tables = run(School({"concepts": [{"concept": name} for name in names], "labels": given}), tmp_path)
    assert tables["models"][0]["coverage"] < 0.3


def test_click_features_become_numbers_with_nan_for_null(tmp_path):
    made = School(
        {
            "concepts": [{"concept": name} for name in "cba"],
            "click_features": [
                {"prerequisite": "c", "dependent": "a", "clicks": None, "is_linked": True},
                {"prerequisite": "a", "dependent": "c", "clicks": 12, "is_linked": None},
            ],
            "concept_articles": [{"concept": n, "article": None if n == "b" else n} for n in "abc"],
        }
    )
    clicks = load(made.write(tmp_path))[0].clicks
    assert clicks.pairs.tolist() == [[0, 2], [2, 0]]
    assert clicks.columns == ["clicks", "is_linked"]
    np.testing.assert_equal(clicks.values, [[12, np.nan], [np.nan, 1]])
    assert clicks.has_article.tolist() == [True, False, True]


@pytest.mark.parametrize("negatives", ["given", "sampled"])
def test_evaluate_shows_that_only_a_learner_knows_new_items(tmp_path, negatives):
    folder = school(negatives=negatives).write(tmp_path / "school")
    rows = evaluate("school", folder, settings_in(tmp_path, labels={"folds": 2}), ["gkrom"])
    lake.write(tmp_path, "metrics", "school", rows)
    found = {(row["model"], row["holdout"]): row for row in rows}
    assert len(found) == 6
    assert found["rules", "items"]["auc"] == found["rules", "unimplied"]["auc"] == 0.5
    assert found["gkrom", "items"]["auc"] > 0.8
    assert found["gkrom", "items"]["folds"] == 2
    assert found["gkrom", "items"]["auc_spread"] > 0
