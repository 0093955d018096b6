"""A home that version 0.1.0 made, in two runs, with its CASE export in `export/`. The second run added two verdicts."""

import json

import duckdb
import pytest

import prereq
from homes import live, night, query, write
from prereq.core import manifest
from prereq.core.home import FORMAT, Home
from prereq.publish.releases import analysts
from prereq.schema import project
from prereq.serve.live import connect
from releases.old_homes import command, stored, unpack

GIVEN = "select collection, prerequisite, dependent, label, is_reviewed from labels where origin = 'given' order by all"
KITCHEN = ("--collection", "kitchen")


def exported_ids(home):
    packages = (json.loads(file.read_bytes()) for file in home.glob("export/*/case.json"))
    return {(item["humanCodingScheme"], item["identifier"]) for package in packages for item in package["CFItems"]}


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    home = unpack(1, tmp_path_factory.mktemp("old"))
    before = stored(home)
    yield home
    assert stored(home) == before


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """After a run in which `garden` has a broken sheet."""
    home = unpack(1, tmp_path_factory.mktemp("upgraded"))
    before = stored(home)
    write(home / "sources/collections/garden/concepts.csv", "no such column\nSoil\n")
    night(home)
    yield home
    assert stored(home) == before


def test_every_old_row_is_read_with_the_new_columns_last(old):
    with connect(Home(old)) as new, duckdb.connect(old / "warehouse.duckdb", read_only=True) as original:
        for (table,) in original.execute("show tables").fetchall():
            columns = original.table(table).columns
            assert new.table(table).columns[: len(columns)] == columns
            kept = ", ".join(f'"{column}"' for column in columns if (table[-8:], column) != ("evidence", "reason"))
            rows = f"select {kept} from {table} order by all"
            if table != "untaught_concepts":
                assert repr(new.execute(rows).fetchall()) == repr(original.execute(rows).fetchall()), table


def test_ids_are_those_that_it_exported(old):
    with connect(Home(old)) as connection:
        assert set(connection.execute("select item, id from items").fetchall()) == exported_ids(old)
        for table in project.marts().keys() - {"label_problems"}:
            for column in (name for name in connection.table(table).columns if name.split("_")[-1] == "id"):
                assert not connection.execute(f"from {table} where {column} is null").fetchall(), (table, column)


def test_every_command_reads_it_at_once(old, tmp_path):
    steps = json.loads(command(old, "path", "baker's loaf", *KITCHEN, "--json"))
    assert {(step["item"], step["id"]) for step in steps} <= exported_ids(old)
    items = [step["item"] for step in steps]
    assert {"Yeast", "Proofing"} < set(items)
    assert [step.item for step in prereq.open(old).path("baker's loaf", collection="kitchen")] == items
    by_sql = command(old, "sql", "select item from learning_path('kitchen', 'concept', 'baker''s loaf', [])", "--json")
    assert [json.loads(line)["item"] for line in by_sql.splitlines()] == items
    assert "Kneading" in command(old, "next", "--known", "Dough", *KITCHEN)
    assert "A reviewer said yes on 2026-03-02." in command(old, "why", "leaven", "proving", *KITCHEN)
    write(tmp_path / "pairs.csv", "collection,level,prerequisite,dependent\nkitchen,concept,Yeast,Proofing\n")
    assert "Proofing,1" in command(old, "score", tmp_path / "pairs.csv")
    command(old, "review", *KITCHEN, "--out", tmp_path / "review.xlsx")
    assert live(old) in command(old, "status", "--max-hours", 1e9)


def test_reviewers_stay_out_of_its_exports(old, tmp_path):
    assert "Odile Marsh" in command(old, "sql", "select reviewer from reviews")
    command(old, "export", "--out", tmp_path)
    files = [file for file in tmp_path.rglob("*.*") if file.suffix not in (".parquet", ".imscc")]
    text = "".join(file.read_text() for file in files)
    assert "A reviewer said yes" in text and "Odile" not in text and "ring me" not in text


def test_a_run_keeps_labels_verdicts_and_ids_beside_a_collection_that_is_held_over(old, upgraded):
    assert query(upgraded, "select collection, is_current from collections") == [("garden", False), ("kitchen", True)]
    assert query(upgraded, GIVEN) == query(old, GIVEN)
    assert set(query(upgraded, "select item, id from items")) == exported_ids(old)
    path = "select item from learning_path('garden', 'concept', 'harvest', ['soil'])"
    assert query(upgraded, path) == [("Sowing",), ("Watering",), ("Harvest",)]
    assert query(upgraded, "from edge_changes where collection = 'garden'") == []
    assert query(upgraded, "from edge_evidence where contains(reason, 'Odile')") == []
    assert manifest.live(Home(upgraded)).format == FORMAT
    assert analysts.edited_copies(Home(upgraded)) == []


def test_dbt_builds_and_tests_the_whole_project_against_the_home(upgraded):
    command(upgraded, "dbt", "build", "--quiet")
    results = json.loads((upgraded / "cache/dbt/project/target/run_results.json").read_bytes())["results"]
    assert {result["status"] for result in results} == {"success", "pass"}
    assert {result["unique_id"].split(".")[0] for result in results} == {"model", "test", "unit_test"}


def test_it_rolls_back_to_its_old_release(old, upgraded):
    newest = live(upgraded)
    command(upgraded, "rollback")
    assert live(upgraded) == live(old)
    edges = "select collection, level, prerequisite, dependent, score from edges order by all"
    assert query(upgraded, edges) == query(old, edges)
    assert set(query(upgraded, "select item, id from items")) == exported_ids(old)
    assert not analysts.is_edited(Home(upgraded))
    command(upgraded, "rollback", newest)
