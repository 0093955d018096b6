import random
import re
import subprocess
import sys

import networkx as nx
import pytest

from made_release import make_release
from prereq.core.home import Home

PHYSICS = ("--collection", "physics")


def items(steps):
    return [step["item"] for step in steps]


def known(*names):
    return [argument for name in names for argument in ("--known", name)]


def test_each_step_has_its_best_lesson_and_a_shared_video_counts_once(prereq):
    steps = prereq("path", "Work (physics)", *PHYSICS, "--json")
    assert [(step["item"], step["place"]) for step in steps] == [
        ("Mass", None),
        ("Speed", "videos/v1.mp4 at 0:05"),
        ("Vector", None),
        ("Velocity", "videos/v1.mp4 at 3:20"),
        ("Acceleration", "videos/v2.mp4 at 1:05"),
        ("Force", "videos/v2.mp4 at 6:40"),
        ("Work (physics)", "textbooks/b.pdf, pages 12-14"),
    ]
    assert steps[-1]["total_minutes"] == 10 + 20 + 2
    text = prereq("path", "Work (physics)", *PHYSICS)
    assert "1. Force\n     Newton's laws | videos/v2.mp4 at 6:40 | 20 min\n" in text
    assert "In all: 7 steps, 32 min, not counting 2 with no timed lesson." in text
    assert "Speed" not in text
    assert "For: Speed (at 0:05), Velocity (at 3:20)." in prereq("path", "Work (physics)", *PHYSICS, "--all")
    assert "Perhaps" not in text


def test_a_path_with_nothing_left_says_so(prereq):
    assert "are all known.\n\nLearn Velocity\n" in prereq("path", "Velocity", *known("Speed", "Vector"), *PHYSICS)


def test_a_target_with_no_edge_gets_guesses_that_are_not_steps(prereq, tmp_path):
    def pair(first, second, score):
        return {"collection": "c", "level": "concept", "prerequisite": first, "dependent": second, "score": score}

    guesses = {"Likely": 0.7, "Possible": 0.4, "Unlikely": 0.1, "Known": 0.6, "Later": 0.5, "Denied": 0.9}
    tables = {
        "concepts": [{"collection": "c", "concept": name} for name in ["Goal", *guesses]],
        "edges": [pair("Goal", "Later", 0.9) | {"origin": "predicted"}],
        "dropped_edges": [pair("Denied", "Goal", 0.9)],
        "close_calls": [pair(name, "Goal", score) for name, score in guesses.items()],
    }
    home = make_release(tmp_path, tables)
    text = prereq("path", "Goal", *known("Known"), at=home)
    assert "No prerequisite of “Goal” is labelled" in text
    assert re.findall(r"\? (.*)", text) == ["Likely (probability 0.70)", "Possible (probability 0.40)"]
    assert items(prereq("path", "Goal", "--json", at=home)) == ["Goal"]


@pytest.mark.parametrize(
    ("target", "learned", "expected"),
    [
        ("Force", ["Velocity"], ["Mass", "Acceleration", "Force"]),
        ("Force", ["Work (physics)"], ["Force"]),
        ("Force", ["Moving things"], ["Mass", "Acceleration", "Force"]),
        ("s1", [], ["v1", "v2", "s1"]),
        ("s1", ["Velocity"], ["v2", "s1"]),
        ("s1", ["Speed"], ["v1", "v2", "s1"]),
        ("s1", ["v2"], ["s1"]),
    ],
)
def test_what_is_known_or_implied_is_skipped(prereq, target, learned, expected):
    assert items(prereq("path", target, *known(*learned), *PHYSICS, "--json")) == expected


@pytest.mark.parametrize("seed", range(4))
def test_paths_and_next_steps_agree_with_networkx(prereq, warehouse, seed):
    graph = nx.DiGraph(warehouse.sql("select prerequisite, dependent from edges_at('random', 'concept')").fetchall())
    graph.add_nodes_from(
        name for (name,) in warehouse.sql("select item from best_lessons('random', 'concept')").fetchall()
    )
    target, *learned = random.Random(seed).sample(sorted(graph), 1 + seed)
    implied = set(learned).union(*(nx.ancestors(graph, name) for name in learned))
    options = [*known(*learned), "--collection", "random", "--json"]

    path = items(prereq("path", target, *options))
    assert path[-1] == target
    assert sorted(path[:-1]) == sorted(nx.ancestors(graph, target) - implied)
    assert all(path.index(first) < path.index(second) for first, second in graph.subgraph(path).edges)

    ready = {name for name in graph if name not in implied and set(graph.predecessors(name)) <= implied}
    assert set(items(prereq("next", "--limit", 1000, *options))) == ready


def test_next_puts_first_what_builds_on_the_known(prereq):
    assert items(prereq("next", *known("Velocity"), *PHYSICS, "--json")) == ["Acceleration", "Mass", "Heat"]
    assert items(prereq("next", *known("v1"), *PHYSICS, "--json")) == ["v2"]
    assert prereq("next", *known("s1"), *PHYSICS) == "Nothing is left to learn.\n"


@pytest.mark.parametrize(
    ("typed", "meant"), [(" fORCE", "Force"), ("push", "Force"), ("newton's_laws", "v2"), ("velocities", "Velocity")]
)
def test_names_titles_and_aliases_are_matched_forgivingly(prereq, typed, meant):
    assert items(prereq("path", typed, "--collection", "Physics", "--json"))[-1] == meant


def test_a_wrong_name_gets_suggestions(prereq):
    assert "Did you mean “Acceleration”" in prereq("path", "acelaration", *PHYSICS, fails=True)
    assert "Did you mean “Vector”" in prereq("path", "Force", *known("vectr"), *PHYSICS, fails=True)
    assert "select concept from concepts" in prereq("path", "Photosynthesis", *PHYSICS, fails=True)
    assert "no resource called “Force”" in prereq("path", "Force", "--level", "resource", *PHYSICS, fails=True)
    assert "“odd”, “physics”, “random”" in prereq("next", fails=True)
    assert "no collection “maths”" in prereq("path", "Force", "--collection", "maths", fails=True)


def test_the_names_tell_which_collection_is_meant(prereq, tmp_path):
    listed = {"physics": ["Cell", "Force"], "biology": ["Cell", "Gene"]}
    concepts = [{"collection": name, "concept": concept} for name, names in listed.items() for concept in names]
    home = make_release(tmp_path, {"concepts": concepts})
    assert items(prereq("next", *known("gene"), "--json", at=home)) == ["Cell"]
    assert items(prereq("path", "Cell", *known("Force"), "--json", at=home)) == ["Cell"]
    assert "--collection: “biology”, “physics”" in prereq("path", "Cell", at=home, fails=True)
    assert "Did you mean “Gene” in biology" in prereq("path", "Gane", at=home, fails=True)


def test_odd_names_stay_text(prereq, odd_names):
    assert items(prereq("path", odd_names[-1], "--collection", "odd", "--json")) == odd_names
    assert items(prereq("path", odd_names[-1], *known(odd_names[2]), "--collection", "odd", "--json")) == odd_names[3:]


def test_a_home_with_nothing_says_so(prereq, empty_home, tmp_path):
    assert "no concepts or resources" in prereq("next", at=empty_home, fails=True)
    assert "no release yet" in prereq("next", at=Home(tmp_path), fails=True)


def test_a_wrong_command_or_folder_is_put_right(prereq, tmp_path):
    assert "Did you mean 'path'?" in prereq("paht", fails=True)
    collection = Home(tmp_path).collections / "physics"
    collection.mkdir(parents=True)
    assert f"The home is {tmp_path}." in prereq("run", at=Home(collection), fails=True)
    assert not any(collection.iterdir())


def test_the_quick_commands_import_nothing_slow(home):
    script = """if True:
        import sys
        from prereq.cli import main
        for words in (["path", "force", "--known", "mass"], ["why", "speed", "force"]):
            main([*words, "--collection", "physics", "--home", sys.argv[1]], standalone_mode=False)
        assert not {"numpy", "pandas", "pyarrow", "pydantic"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script, home.root], check=True, capture_output=True)


def test_an_exact_name_wins_and_a_shared_title_is_not_guessed(prereq, tmp_path):
    concepts = [{"collection": "c", "concept": name} for name in ("pH", "PH", "Équation", "C++")]
    resources = [
        {"collection": "c", "resource": name, "title": "Intro"} for name in ("a", "b", "équation", "m: 2 Sets")
    ]
    home = make_release(tmp_path, {"concepts": concepts, "resources": resources})
    for typed, meant in [("PH", "PH"), ("équation", "équation"), ("E\u0301QUATION", "Équation")]:
        assert items(prereq("path", typed, "--json", at=home)) == [meant]
    assert items(prereq("path", "2 sets", "--json", at=home)) == ["m: 2 Sets"]
    assert "no concept or resource" in prereq("path", "C#", at=home, fails=True)
    assert "could mean “PH”, “pH”" in prereq("path", "ph", at=home, fails=True)
    assert "could mean “a”, “b”" in prereq("path", "Intro", at=home, fails=True)
