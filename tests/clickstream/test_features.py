"""From dumps to dbt's tables, against a computation that lists every path."""

import random
from collections import Counter
from itertools import pairwise, permutations

import pytest

from prereq.core import lake
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.core.settings.root import Settings
from prereq.core.sources import describe
from prereq.ingest.clickstream import extract, months
from prereq.publish.warehouse import build
from prereq.steps import dumps

GRAPHS = range(12)
MONTHS = ["2024-01", "2024-02", "2024-03"]
VARIANTS = [f"click_set_{name}{balance}" for name in ("original", "closed") for balance in ("", "_balanced")]
MARTS = ["click_features", "concept_articles", "click_coverage", *VARIANTS]


def random_graph(seed):
    """Concepts, and a list of rows for each month. Weights are few, so that paths tie."""
    chance = random.Random(seed)
    titles = [f"G{seed}_{number}" for number in range(chance.randint(6, 12))]
    density = chance.choice([0.04, 0.1, 0.25])
    rows = [
        [
            (prev, curr, chance.choice([10, 11, 20, 50, 300]))
            for prev in [*titles, "other-search"]
            for curr in titles
            if chance.random() < (0.5 if titles[-1] in (prev, curr) else density)
        ]
        for _ in MONTHS
    ]
    return titles[: chance.randint(3, 6)], titles, rows


def brute_force(concepts, titles, rows):
    weight = Counter()
    for prev, curr, n in (row for month in rows for row in month):
        weight[prev, curr] += n

    def navigation(a, b, intermediates):
        paths = [(a, *between, b) for between in permutations(set(titles) - {a, b}, intermediates)]
        return max(min(weight[link] for link in pairwise(path)) for path in paths)

    def outgoing(a):
        weights = [weight[a, b] for b in concepts if b != a and weight[a, b]]
        return sum(weights), sum(weights) / len(weights) if weights else 0

    for a, b in permutations(concepts, 2):
        there, back = weight[a, b], weight[b, a]
        (total, mean), (back_total, back_mean) = outgoing(a), outgoing(b)
        indirect = [navigation(a, b, 1), navigation(b, a, 1), navigation(a, b, 2), navigation(b, a, 2)]
        if there or back or any(indirect):
            shares = there / total if total else 0, back / back_total if back_total else 0
            ten = there, back, there + back, abs(there - back), total, mean, *shares, there > mean, back > back_mean
            yield (a, b), (*ten, back_total, back_mean, *indirect)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    (home.sources / "clickstream").mkdir(parents=True)
    for place, month in enumerate(MONTHS):
        rows = [row for seed in GRAPHS for row in random_graph(seed)[2][place]]
        text = "".join(f"{prev}\t{curr}\tlink\t{n}\n" for prev, curr, n in rows)
        (home.sources / "clickstream" / f"clickstream-enwiki-{month}.tsv").write_text(text)
    partitions, _ = dumps.partitions(home, describe(home, months.dump_files(home)), [])

    collections = {str(seed): (random_graph(seed)[0], partitions) for seed in GRAPHS}
    collections |= {"no dumps": (["a", "b"], []), "unmatched": (["a", "b"], partitions), "empty": ([], partitions)}
    for name, (concepts, loaded) in collections.items():
        folder = home.step("ingested", name)
        folder.mkdir(parents=True)
        chain = [{"level": "concept", "prerequisite": a, "dependent": b, "label": 1} for a, b in pairwise(concepts)]
        tables = {"concepts": [{"concept": concept} for concept in concepts], "settled_labels": chain}
        for table in lake.INGESTED:
            lake.write(folder, table, name, tables.get(table, []))
        extract.extract(home, name, folder, loaded, ClickstreamSettings(), folder)
    sources = [build.tables_in([home.step("ingested", name)]) for name in collections]
    with build.built([f"+{mart}" for mart in MARTS], sources, Settings(), home.cache) as database:
        yield lambda query, *parameters: database.execute(query, parameters).fetchall()


@pytest.mark.parametrize("seed", GRAPHS)
def test_features_equal_brute_force(built, seed):
    rows = built(
        "select * exclude (collection, prerequisite_id, dependent_id) from click_features where collection = ?",
        str(seed),
    )
    expected = dict(brute_force(*random_graph(seed)))
    assert expected
    assert sorted(row[:2] for row in rows) == sorted(expected)
    for row in rows:
        assert row[2:] == pytest.approx(expected[row[:2]])


@pytest.mark.parametrize("name", ["no dumps", "unmatched"])
def test_a_concept_without_an_article_keeps_its_row(built, name):
    assert built("select concept, article from concept_articles where collection = ? order by all", name) == [
        ("a", None),
        ("b", None),
    ]
    assert built("select distinct two_intermediates from click_coverage where collection = ?", name) == [(0,)]


def test_variants_are_closed_and_balanced_as_named(built):
    original, original_balanced, closed, closed_balanced = (
        built(f"select sum(label), sum(1 - label) from {table}")[0] for table in VARIANTS
    )
    assert sum(original) == sum(closed) == built("select count(*) from click_features where weight_sum > 0")[0][0]
    assert closed[0] > original[0] == original_balanced[0] == original_balanced[1] > 0
    assert closed[0] == closed_balanced[0] == closed_balanced[1]
