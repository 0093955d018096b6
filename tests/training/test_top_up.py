import tempfile
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from prereq.core import lake
from prereq.learn.training import candidates
from prereq.learn.training.step import train
from prereq.learn.training.top_up import is_behind, new_resources, top_up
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
    assert sorted(map(str, after[: len(before)])) == sorted(map(str, before))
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


def test_books_in_another_order_mean_training_and_a_video_between_them_does_not(tmp_path):
    def ordered(*places):
        made = with_unlabelled()
        for row, series, place in zip(made.tables["resources"], "ab", places, strict=False):
            row.update(kind="section", series=series, position=1.0, reading_order=place)
        return made

    settings = settings_in(tmp_path)
    earlier = built(ordered(1, 2), tmp_path, settings)
    assert new_resources(earlier, written(ordered(1, 3), tmp_path), settings) == []
    assert new_resources(earlier, written(ordered(2, 1), tmp_path), settings) is None


def test_a_small_collection_is_spared_only_when_nothing_is_new(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "PAIR_BUDGET", 250_000)
    settings = settings_in(tmp_path)
    earlier, later = built(with_unlabelled(), tmp_path, settings), written(with_unlabelled(*NEW), tmp_path)
    assert new_resources(earlier, later, settings) is None
    assert new_resources(earlier, earlier, settings) == []


def default_scores(folder, model="combined"):
    rows = lake.read(folder, "scores")
    return {(r["prerequisite"], r["dependent"]): r["overall"] for r in rows if r["model"] == model}


@pytest.fixture
def live(tmp_path):
    made, settings = school(), settings_in(tmp_path, ("combined",))
    for row in made.tables["concepts"]:
        row["id"] = row["concept"]
    return made, built(made, tmp_path, settings), settings


def test_a_few_labels_leave_the_draft_alone_and_the_next_quiet_night_trains(live, tmp_path):
    made, earlier, settings = live
    made.tables["labels"].pop(0)
    made.tables["labels"][0]["label"] = 0
    made.tables["labels"].append(label("subject0 stage0 part0", "subject3 stage3 part0", 1))
    later = written(made, tmp_path)
    assert new_resources(earlier, later, settings) == []
    assert new_resources(earlier, later, settings.model_copy(update={"top_up": 0})) is None
    top_up("school", earlier, [], later, settings, later)

    assert default_scores(later) == default_scores(earlier)
    assert lake.read(later, "draft") == lake.read(earlier, "draft") != []
    assert is_behind(later)
    assert not is_behind(earlier)
    assert new_resources(later, later, settings) is None

    # Edits add up, too.
    del made.tables["labels"][:7]
    assert new_resources(later, written(made, tmp_path), settings) is None


def test_a_correction_renames_or_drops_a_concept_in_the_scores(live, tmp_path):
    made, earlier, settings = live
    dropped, renamed = made.tables["concepts"].pop()["concept"], made.tables["concepts"][0]
    made.tables |= {table: lake.read(earlier, table) for table in ("source_items", "statements")}
    made.tables["statements"] += [{"action": "drop"}, {"action": "rename"}]
    made.tables["labels"] = [
        row | {end: "Better" for end in ("prerequisite", "dependent") if row[end] == renamed["concept"]}
        for row in made.tables["labels"]
        if dropped not in row.values()
    ]
    renamed["concept"] = "Better"
    later = written(made, tmp_path)
    assert new_resources(earlier, later, settings) == []
    top_up("school", earlier, [], later, settings, later)
    assert default_scores(later) == {
        tuple("Better" if name == renamed["id"] else name for name in pair): score
        for pair, score in default_scores(earlier).items()
        if dropped not in pair
    }
    assert {row["item"] for row in lake.read(later, "score_factors")} == {r["concept"] for r in made.tables["concepts"]}
