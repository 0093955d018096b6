"""A large collection gains a few videos, and then a label."""

import pytest

from homes import contents, prereq, query, scores, write

pytestmark = pytest.mark.slow


def add_lessons(folder, numbers, course="unit"):
    for number in numbers:
        write(folder / f"videos/{course} {number % 10}/{number} Topic {number % 50}.mp4", str(number))
        captions = f"1\n00:00:01,000 --> 00:00:05,000\nTopic {number % 50} builds on topic {number % 50 - 1}.\n"
        write(folder / f"videos/{course} {number % 10}/{number} Topic {number % 50}.srt", captions)


def test_new_videos_join_the_graph_without_training(tmp_path):
    folder = tmp_path / "sources/collections/archive"
    labels = "prerequisite,dependent\n" + "".join(f"Topic {n},Topic {n + 1}\n" for n in range(49))
    write(folder / "concept_labels.csv", labels)
    write(tmp_path / "prereq.toml", 'models = ["combined"]\n')
    add_lessons(folder, range(2010))
    assert "training combined" in prereq(tmp_path, "run").stderr
    before = contents(tmp_path)

    add_lessons(folder, range(2010, 2019))
    add_lessons(folder, [2055], course="revision")
    said = prereq(tmp_path, "run").stderr
    assert "adding those of 10 new resources" in said
    assert "training" not in said
    assert contents(tmp_path)["held_out"] == before["held_out"]
    assert query(tmp_path, "select distinct topped_up from models") == [(10,)]
    earlier, new = "unit 5/2005 Topic 5", "unit 5/2015 Topic 15"  # the course and the labels agree on this order
    (along, against), _ = scores(
        tmp_path, [("archive", "resource", earlier, new), ("archive", "resource", new, earlier)]
    )
    assert along > against
    assert query(tmp_path, "from lessons where level = 'concept' and resource = ?", "revision 5/2055 Topic 5")

    write(folder / "concept_labels.csv", labels + "Topic 0,Topic 2\n")
    assert "training" not in prereq(tmp_path, "run").stderr
    assert query(tmp_path, "select distinct behind from models") == [(1,)]
    assert "training combined" in prereq(tmp_path, "run").stderr
    assert query(tmp_path, "select distinct topped_up, behind from models") == [(0, 0)]
