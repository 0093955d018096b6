"""Whole runs through the command, on real Airflow, dbt and Great Expectations."""

import csv
import itertools
import json
import os
import shutil
import subprocess
import sys

import duckdb
import networkx as nx
import pytest

from homes import SCHOOL, contents, copy, live, prereq, query, school_home, scores, write

ODD = "O'Brien\"; -- [1]"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    home = school_home(tmp_path_factory.mktemp("home") / "it's [a] $HOME")
    collections = home / "sources/collections"
    shutil.copytree(collections / "school", collections / "mirror")
    with (collections / "mirror/concept_labels.csv").open("w") as file:
        rows = csv.DictReader((collections / "school/concept_labels.csv").read_text().splitlines())
        csv.writer(file).writerows(
            [("prerequisite", "dependent"), *((r["dependent"], r["prerequisite"]) for r in rows)]
        )
    write(collections / ODD / "concept_labels.csv", "prerequisite,dependent\nNaN,null\nnull,1984\n")
    write(collections / ODD / "textbooks/damaged.pdf", "not a PDF")
    write(collections / ODD / "notes.docx", "")
    write(home / "sources/clickstream/clickstream-enwiki-2020-01.tsv.gz", "<html>Not found</html>")
    return home, prereq(home, "run")


@pytest.fixture
def home(first, tmp_path):
    return copy(first[0], tmp_path / "moved")


def test_the_graph_is_published(first):
    home, done = first
    assert done.stdout == ""
    edges = query(
        home, "select prerequisite, dependent, origin from edges where (collection, level) = ('school', 'concept')"
    )
    graph = nx.DiGraph(edge[:2] for edge in edges)
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)
    assert {origin for _, _, origin in edges} == {"given", "predicted"}
    few = query(home, "select prerequisite, dependent from edges where collection = ? and origin = 'given'", ODD)
    assert sorted(few) == [("NaN", "null"), ("null", "1984")]
    for table in ["metrics", "sections", "transcripts", "clickstream", "click_features"]:
        assert query(home, f"from {table} limit 1"), table
    columns = "duckdb_columns() as c semi join duckdb_tables() using (table_name)"
    assert query(home, f"select table_name from {columns} where c.comment is null") == []
    assert {page.parent.name for page in home.glob("data_docs/*/index.html")} >= {"ingest", "labels", "scores", "marts"}


def test_every_file_has_an_outcome(first):
    home, done = first
    outcomes = dict(query(home, "select path, reason from source_files"))
    assert set(outcomes) == {
        file.relative_to(home).as_posix() for file in (home / "sources").rglob("*") if file.is_file()
    }
    for name in ["damaged.pdf", "notes.docx", "2020-01.tsv.gz"]:
        assert next(reason for path, reason in outcomes.items() if path.endswith(name))
        assert name in done.stderr
    assert "damaged.pdf" in prereq(home, "status", status=1).stdout
    assert "CRITICAL" in prereq(home, "status", "--max-hours", 0, status=2).stdout


def test_score_answers_for_any_pair(first):
    home, _ = first
    pairs = [(ODD, "concept", "nan", "1984"), (ODD, "concept", "1984", "NaN"), (ODD, "concept", "null", "null")]
    (along, against, itself), warning = scores(home, pairs, "--model", "gkrom")
    assert along > 0.5 > against >= itself == 0
    assert "rules answers" in warning
    write(home / "pairs.csv", "collection,level,prerequisite,dependent\nschol,concept,a,b\n")
    assert (
        'row 2: the live release has no collection "schol". Did you mean "school"?'
        in prereq(home, "score", home / "pairs.csv", status=1).stderr
    )


def test_an_unchanged_night_does_nothing(first):
    home, _ = first
    before = live(home)
    assert prereq(home, "run").stderr.splitlines()[-1].startswith("Nothing has changed")
    assert live(home) == before


def test_a_collection_scores_the_same_alone(first, tmp_path):
    alone = school_home(tmp_path / "alone")
    prereq(alone, "run")
    names = [name for (name,) in query(alone, "select concept from concepts")]
    pairs = [("school", "concept", *pair) for pair in itertools.permutations(names, 2)]
    assert scores(alone, pairs) == scores(first[0], pairs)


def test_a_night_of_changes_under_an_analyst_then_a_rollback(home):
    before, tables = live(home), contents(home)
    (home / SCHOOL / "concept_labels.csv").write_bytes(bytes(range(256)))
    shutil.rmtree(home / "sources/collections/mirror")
    write(home / "sources/collections" / ODD / "concept_labels.csv", "prerequisite,dependent\nx,y\n")
    write(home / os.fsdecode(b"sources/caf\xe9.txt"), "")
    (dump,) = query(home, "select path from source_files where path like '%.tsv%' and status = 'loaded'")[0]
    (home / dump).unlink()
    (home / dump).symlink_to("an unmounted disk")
    school_edges = "from edges where collection = 'school' order by all"

    with duckdb.connect(home / "warehouse.duckdb") as analyst:
        analyst.execute("create table mine as select 1")
        seen = analyst.execute(school_edges).fetchall()
        failed = prereq(home, "run", "--accept", status=1)
        assert analyst.execute("select id from release").fetchall() == [(before,)]
        newcomer = "import duckdb, sys; print(duckdb.connect(sys.argv[1]).sql('from release').fetchall()[0][0])"
        assert subprocess.check_output([sys.executable, "-c", newcomer, home / "warehouse.duckdb"], text=True) > before

    assert "school: concept_labels.csv" in failed.stderr
    assert "not UTF-8" in failed.stderr
    assert contents(home)["clickstream"] == tables["clickstream"]
    assert "Traceback" not in failed.stderr
    assert query(home, school_edges) == seen
    assert query(home, "select status from source_files where path = ?", f"{SCHOOL}/concept_labels.csv") == [
        ("rejected",)
    ]
    assert query(home, "select concept from concepts where collection <> 'school' order by all") == [("x",), ("y",)]

    prereq(home, "rollback")
    assert contents(home) == tables
    prereq(home, "run", status=1)
    assert live(home) == before


def test_a_home_restored_from_its_backup_works_without_training(first, tmp_path):
    for kept in ["sources", "releases"]:
        shutil.copytree(first[0] / kept, tmp_path / kept)
    shutil.copy(first[0] / "prereq.toml", tmp_path)
    assert "training" not in prereq(tmp_path, "run").stderr
    assert contents(tmp_path) == contents(first[0])
    assert "it's" not in query(tmp_path, "select sql from duckdb_views() where view_name = 'clickstream'")[0][0]


def test_evaluate_publishes_its_folds(home):
    printed = prereq(home, "evaluate", "--collection", "school", "--model", "rules").stdout
    assert "unimplied" in printed
    rows = query(home, "select holdout from metrics where folds > 1 and level = 'concept' and model = 'rules'")
    assert sorted(rows) == [("items",), ("pairs",), ("unimplied",)]


def test_a_newer_format_is_refused(home):
    file = home / "releases" / live(home) / "manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    assert "Upgrade prereq" in prereq(home, "run", status=1).stderr


def test_doctor_suggests_the_setting_that_was_meant(home):
    assert "dimensions" in prereq(home, "doctor").stdout
    write(home / "prereq.toml", "[labels]\ndept = 2\n")
    assert "Did you mean labels.depth?" in prereq(home, "doctor", status=1).stdout
    assert "Did you mean labels.depth?" in prereq(home, "run", status=1).stderr
