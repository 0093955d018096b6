import tempfile
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from prereq.core import lake
from prereq.learn.training import candidates, inputs
from prereq.learn.training.step import train
from prereq.learn.training.top_up import new_resources, top_up
from training.school import label, precedes, school, settings_in

pytestmark = pytest.mark.usefixtures("private_cache")

NEW = ["subject1 stage0 lesson50", "subject2 stage3 lesson51"]


@pytest.fixture(autouse=True)
def large(monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 1000)


def written(made, tmp_path):
    return made.write(Path(tempfile.mkdtemp(dir=tmp_path)))


def with_unlabelled(*more):
    made = school(lessons=True)
    names = [f"subject{s} stage{t} lesson{n}" for s in range(4) for t in range(4) for n in range(10, 20)]
    made.tables["resources"] += [{"resource": name} for name in [*names, *more]]
    return made


def built(made, tmp_path, settings):
    folder = written(made, tmp_path)
    train("school", folder, settings, folder)
    return folder


def test_new_resources_are_scored_and_all_other_scores_stay(tmp_path):
    settings = settings_in(tmp_path, ("gkrom", "combined"))
    earlier, later = built(with_unlabelled(), tmp_path, settings), written(with_unlabelled(*NEW), tmp_path)
    assert sorted(new_resources(earlier, later, settings)) == NEW
    top_up("school", earlier, NEW, later, settings, later)

    before, after = lake.read(earlier, "scores"), lake.read(later, "scores")
    assert after[: len(before)] == before
    for model in ["gkrom", "combined"]:
        added = {(r["prerequisite"], r["dependent"]): r["score"] for r in after[len(before) :] if r["model"] == model}
        assert all((b, a) in added and a != b and {a, b} & set(NEW) for a, b in added)
        assert roc_auc_score([precedes(*pair) for pair in added], list(added.values())) > 0.85
    assert {row["topped_up"] for row in lake.read(later, "models")} == {2}

    # Top-ups add up, until the collection has grown by a twentieth.
    more = [f"subject0 stage1 lesson{n}" for n in range(60, 69)]
    last = written(with_unlabelled(*NEW, *more), tmp_path)
    assert new_resources(later, last, settings) is None
    last = written(with_unlabelled(*NEW, *more[1:]), tmp_path)
    assert len(new_resources(later, last, settings)) == 8


@pytest.mark.parametrize(
    "change",
    [
        lambda tables: tables["labels"].append(label(NEW[0], "subject1 stage1 lesson0", 1, level="resource")),
        lambda tables: tables["labels"].pop(),
        lambda tables: tables["containment"].pop(),
        lambda tables: tables["concepts"].append({"concept": "another"}),
        lambda tables: tables["concepts"][0].update(description="Now described."),
        lambda tables: tables["resources"][60].update(text="Now transcribed."),
        lambda tables: tables["resources"].pop(60),
        lambda tables: tables.update(click_features=[{"prerequisite": "a", "dependent": "b", "clicks": 10}]),
    ],
)
def test_any_other_change_means_training(tmp_path, change):
    settings = settings_in(tmp_path)
    earlier, made = built(with_unlabelled(), tmp_path, settings), with_unlabelled(*NEW)
    change(made.tables)
    later = written(made, tmp_path)
    assert new_resources(earlier, later, settings) is None


def test_a_small_collection_is_spared_only_when_nothing_is_new(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 250_000)
    settings = settings_in(tmp_path)
    earlier, later = built(with_unlabelled(), tmp_path, settings), written(with_unlabelled(*NEW), tmp_path)
    assert new_resources(earlier, later, settings) is None
    assert new_resources(earlier, earlier, settings) == []


def test_every_table_that_training_reads_is_watched(tmp_path, monkeypatch):
    folder, read, original = written(school(), tmp_path), set(), lake.read_table
    monkeypatch.setattr(lake, "read_table", lambda at, table, *rest: read.add(table) or original(at, table, *rest))
    inputs.load(folder)
    assert read - {"item_folds", "coverings"} <= set(inputs.TABLES)  # these follow from the others
