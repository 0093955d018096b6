"""A home of format 2, made in two runs from the sources of the other. Its `path.json` is what `path` then printed.

The second run published five edits to `kitchen`, and a sixth waits. `dbt/` has a model of the owner's.
"""

import json

import duckdb
import pytest

from api_client import EDITOR, start
from homes import live, night, query
from prereq.core.home import Home
from prereq.serve.live import connect
from releases.old_homes import command, stored, unpack

API = "/api/collections/kitchen"
KEPT = {
    "items": "collection, level, item, id",
    "reviews": "collection, prerequisite_id, dependent_id, label, reviewer, reviewed_on, note, file",
    "corrections": 'collection, action, level, item, "to", reviewer, reviewed_on, note, file, row_number',
    "redirects": "*",
}


@pytest.fixture
def home(tmp_path):
    before = stored(unpack(2, tmp_path))
    yield tmp_path
    assert stored(tmp_path) == before


def steps(home):
    return json.loads(command(home, "path", "baker's loaf", "--collection", "kitchen", "--json"))


def kept(home):
    return {table: set(query(home, f"select {columns} from {table}")) for table, columns in KEPT.items()}


def test_it_opens_whole_with_the_edit_that_waits_and_a_published_one_can_be_undone(home):
    with connect(Home(home)) as new, duckdb.connect(home / "warehouse.duckdb", read_only=True) as original:
        tables = {table for (table,) in original.execute("select table_name from duckdb_tables()").fetchall()}
        assert "edge_counts" in tables
        for table in tables - {"release", "spellings"}:
            columns = ", ".join(f'"{column}"' for column in original.table(table).columns)
            rows = f"select {columns} from {table} order by all"
            assert repr(new.execute(rows).fetchall()) == repr(original.execute(rows).fetchall()), table
    printed = json.loads((home / "path.json").read_bytes())
    assert [{key: step[key] for key in printed[0]} for step in steps(home)] == printed

    client = start(Home(home))
    edits = [entry for entry in client.get(f"{API}/history", headers=EDITOR).json() if entry["id"]]
    assert [(entry["is_published"], entry["notes"]) for entry in edits] == [(False, []), *[(True, [])] * 5]
    assert client.delete(f"{API}/edits/{edits[-1]['id']}", headers=EDITOR).json()["was_published"]
    assert {"Measuring", "Water", "Flour"} < {step["item"] for step in steps(home)}


def test_it_runs_with_every_id_verdict_and_edit_and_rolls_back(home):
    release, before, shown = live(home), kept(home), steps(home)
    night(home)
    after = kept(home)
    assert {table: before[table] - after[table] for table in KEPT} == {table: set() for table in KEPT}
    assert {step["id"] for step in shown if step["certainty"] == "confirmed"} <= {step["id"] for step in steps(home)}
    assert query(home, "from edge_counts")
    command(home, "rollback")
    assert (live(home), kept(home), steps(home)) == (release, before, shown)
    command(home, "dbt", "run", "--select", "+needs", "edge_counts", "--quiet")
