"""What becomes of edits in real runs."""

import pytest

from api_client import API, EDITOR, edit, path, start
from homes import copy, night, query, run_from, write
from prereq.core.home import Home
from prereq.publish.releases.switch import roll_back
from prereq.steps.read_collection import read_collection
from prereq.steps.run import Run
from prereq.steps.survey import survey

SCHOOL, OTHER = "sources/collections/school", "sources/collections/other"
SECTIONS = {
    "Electric charge": "Electric charge is a property of matter.",
    "Electric current": "Electric current is the flow of electric charge.",
    "Potential difference": "Potential difference is the work done on a unit of electric charge.",
    "Resistance": "Resistance is potential difference divided by electric current. It slows electric charge.",
    "Mirror": "A mirror is a surface that reflects light.",
}
NEEDS = "select prerequisite, dependent, decided_by from needs where collection = 'school' and level = 'concept'"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write(home / "prereq.toml", 'models = ["combined"]\n')
    write(home / SCHOOL / "concepts.csv", "\n".join(["concept", *SECTIONS]))
    rows = (f"s{place},{place},{title},{text}" for place, (title, text) in enumerate(SECTIONS.items(), 1))
    write(home / SCHOOL / "resources.csv", "\n".join(["resource,position,title,text", *rows]))
    write(home / OTHER / "concept_labels.csv", "prerequisite,dependent\nSoil,Sowing\n")
    night(home)
    return home


@pytest.fixture
def home(first, tmp_path):
    return copy(first, tmp_path / "home")


def undo(client, saved):
    assert client.delete(f"{API}/edits/{saved['id']}", headers=EDITOR).is_success


def test_edits_during_a_run_wait_for_the_next_and_none_cancels_another_collections_rollback(home):
    client = start(Home(home))
    write(home / OTHER / "concept_labels.csv", "prerequisite,dependent\nSoil,Sowing\nSowing,Mistake\n")
    edit(client, ("approve", "Mirror", "Resistance"))
    undone = edit(client, ("drop", "Electric charge"))
    run = Run.open(Home(home), survey(Home(home), False), "every step")
    undo(client, undone)
    later = edit(client, ("assume", "Resistance"))
    run_from(read_collection, run)
    assert query(home, "select problem from collections") == [(None,), (None,)]
    assert query(home, "select action from corrections") == [("approve",)]
    assert [each["id"] for each in client.get(f"{API}/edits").json()] == [later["id"]]

    roll_back(Home(home), None)
    assert path(client, "Mirror") == ["Mirror"]
    for _ in range(2):  # the second finds that the rollback is no longer the newest release's
        night(home)
        assert query(home, "from concepts where concept = 'Mistake'") == []
    assert query(home, "select action from corrections order by all") == [("approve",), ("assume",)]


def test_undoing_what_was_published_and_learned_from_brings_back_the_draft(home):
    client, drafted = start(Home(home)), set(query(home, NEEDS))
    confirmed, removed = sorted(row for row in drafted if row[0] == "Electric charge")[:2]
    saved = [edit(client, ("confirm", *confirmed[:2])), edit(client, ("deny", *removed[:2]))]
    edit(client, ("add", "Zymurgy"), ("confirm", "Electric charge", "Resistance"))
    night(home)
    assert query(home, "select min(behind) from models where collection = 'school'") > [(0,)]
    night(home)
    assert query(home, "select max(behind) from models where collection = 'school'") == [(0,)]
    assert path(client, "Zymurgy") == ["Zymurgy"]
    why = client.get(f"{API}/why", params={"prerequisite": "Electric charge", "dependent": "Resistance"}).json()
    assert why["relation"] == "indirect" and "It slows electric charge." in str(why["notes"])

    for each in saved:
        undo(client, each)
    for _, dependent, _ in (confirmed, removed):
        assert "Electric charge" in path(client, dependent)
