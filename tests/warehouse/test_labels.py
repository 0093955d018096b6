"""The label models on real dbt. Every case is a collection of its own, so one build serves them all."""

import hashlib
import random

import networkx as nx
import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.ingest.collection.lists import concept
from prereq.publish.warehouse.build import built, tables_in
from prereq.resolve.step import resolve

CHAIN = [(f"c{n}", f"c{n + 1}", 1) for n in range(12)]
DIRTY = [("a", "b", 1), ("b", "c", 1), ("a", "c", 0), ("d", "d", 1), ("e", "f", 1), ("f", "e", 1), ("g", "h", 1)]
DIRTY += [("g", "h", 0), ("x", "y", 1), ("y", "z", 1), ("z", "x", 1)]


def random_labels(seed):
    draw = random.Random(seed)
    names = [f"n{n}" for n in range(draw.randint(2, 30))]
    return [(draw.choice(names), draw.choice(names), 1) for _ in range(draw.randint(1, 45))]


CASES = {f"random {seed}": random_labels(seed) for seed in range(40)} | {
    "chain": CHAIN,
    "chain reversed": CHAIN[::-1],
    "dirty": DIRTY,
    "stars": [(f"hub{n % 20}", f"leaf{n}", 1) for n in range(1000)],
    "empty": [],
}


@pytest.fixture(scope="module")
def query(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("collection") for _ in CASES]
    for folder, (name, labels) in zip(folders, CASES.items(), strict=True):
        material, names = tmp_path_factory.mktemp("material"), {item for row in labels for item in row[:2]}
        pairs = [{"level": "concept", "prerequisite": a, "dependent": b, "label": y} for a, b, y in labels]
        rows = {
            "concepts": [concept(item, "listed") for item in ["unlabelled", *sorted(names)]],
            "given_labels": [pair | {"file": "concept_labels.csv"} for pair in pairs],
        }
        for table in [*lake.INGESTED, *lake.MATERIAL]:
            lake.write(material, table, name, rows.get(table, []))
        resolve(name, material, [], material, None, None, folder)
        lake.write(folder, "graph_problems", name, [])
    sources = [tables_in([folder]) for folder in folders]
    with built(
        ["+labels", "+label_problems", "+item_folds"], sources, Settings(), tmp_path_factory.mktemp("dbt")
    ) as connection:
        yield lambda sql, *values: connection.execute(sql, values).fetchall()


def pairs(query, collection, condition):
    return set(query(f"select prerequisite, dependent from labels where collection = ? and {condition}", collection))


def test_closure_equals_networkx(query):
    for name in (name for name in CASES if name.startswith("random")):
        given = {(a, b) for a, b, _ in CASES[name] if a != b}
        graph = nx.DiGraph([(a, b) for a, b in given if (b, a) not in given])
        reached = {(a, b) for a in graph for b in nx.descendants(graph, a)}
        assert pairs(query, name, "label = 1") == reached | given, name


def test_negatives_balance_the_positives_and_avoid_unlabelled_items(query):
    sampled = pairs(query, "stars", "origin = 'sampled' and label = 0")
    assert len(sampled) == 1000
    assert not any("unlabelled" in pair for pair in sampled)
    assert query("select 1 from labels group by collection, prerequisite, dependent having count(*) > 1") == []
    assert query("select 1 from labels where is_balanced group by collection having avg(label) <> 0.5") == []


def test_splits_are_8_1_1_and_shared_with_the_reverse(query):
    shares = dict(query("select split, count(*) / 2000 from labels where collection = 'stars' group by split"))
    assert shares == pytest.approx({"train": 0.8, "validation": 0.1, "test": 0.1}, abs=0.03)
    parted = """select 1 from labels
        group by collection, least(prerequisite, dependent), greatest(prerequisite, dependent)
        having count(distinct (split, fold)) > 1"""
    assert query(parted) == []


def test_draws_depend_on_the_labels_alone(query):
    rows = "select * exclude (collection, prerequisite_id, dependent_id) from labels where collection = ? order by all"
    assert query(rows, "chain") == query(rows, "chain reversed")
    expected = int(hashlib.md5(b"0\titem\tc3").hexdigest()[:8], 16) % 5
    assert query("select fold from item_folds where collection = 'chain' and item = 'c3'") == [(expected,)]


def test_dirty_labels_are_recorded(query):
    found = query("select kind, prerequisite || dependent from label_problems where collection = 'dirty'")
    assert set(found) == {
        ("denied_chain", "ac"),
        ("self_loop", "dd"),
        ("both_ways", "ef"),
        ("both_ways", "fe"),
        ("contradiction", "gh"),
        *(("cycle", pair) for pair in ["xy", "yz", "zx"]),
    }
    assert ("a", "c") in pairs(query, "dirty", "label = 0 and origin = 'given'")
