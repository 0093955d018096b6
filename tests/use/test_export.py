import json
import uuid
from itertools import pairwise

import networkx as nx
import pyarrow.parquet as pq
import pytest

from made_release import make_release


@pytest.fixture
def odd(prereq, tmp_path):
    prereq("export", "--collection", "odd", "--out", tmp_path / "it's [here]")
    return tmp_path / "it's [here]" / "odd"


def test_parquet_holds_odd_names_exactly(odd, odd_names):
    rows = pq.ParquetFile(odd / "edges.parquet").read().to_pylist()
    assert sorted((row["prerequisite"], row["dependent"]) for row in rows) == sorted(pairwise(odd_names))


def test_networkx_reads_the_graphml(odd, odd_names):
    graph = nx.read_graphml(odd / "graph.graphml")
    assert [graph.nodes[node]["name"] for node in nx.topological_sort(graph)] == odd_names
    described = {"score": 0.6, "origin": "predicted", "certainty": "likely"}
    assert [edge for _, _, edge in graph.edges.data()] == [described] * (len(odd_names) - 1)


def test_the_case_package_has_the_prerequisite_as_origin(odd, odd_names):
    package = json.loads((odd / "case.json").read_text(encoding="utf-8"))
    document, items, associations = package["CFDocument"], package["CFItems"], package["CFAssociations"]
    assert (document["caseVersion"], document["lastChangeDateTime"]) == ("1.1", "2026-03-04T02:30:00+00:00")
    identifiers = [part["identifier"] for part in (document, *items, *associations)]
    assert len(set(identifiers)) == len(identifiers)
    assert {uuid.UUID(identifier).version for identifier in identifiers} == {5}

    names = {item["identifier"]: item["fullStatement"] for item in items} | {document["identifier"]: None}
    links = {"precedes": set(), "isChildOf": set()}
    for each in associations:
        ends = (names[each[end]["identifier"]] for end in ("originNodeURI", "destinationNodeURI"))
        links[each["associationType"]].add(tuple(ends))
    assert links == {"precedes": set(pairwise(odd_names)), "isChildOf": {(name, None) for name in odd_names}}
    assert associations[-1]["extensions"]["score"] == 0.6


def test_identifiers_outlast_other_changes_and_any_text_gives_valid_xml(prereq, odd, tmp_path):
    concepts = [{"collection": "odd", "concept": name} for name in ("=1+1", "bell\x07 and\rreturn")]
    prereq("export", "--out", tmp_path / "later", at=make_release(tmp_path / "home", {"concepts": concepts}))
    before, after = (
        dict(nx.read_graphml(folder / "graph.graphml").nodes.data("name")) for folder in (odd, tmp_path / "later/odd")
    )
    assert [name for node, name in after.items() if node in before] == ["=1+1"]
    assert "bell\ufffd and\rreturn" in after.values()


def test_nothing_is_written_among_the_sources_or_for_an_empty_release(prereq, home, empty_home, tmp_path):
    assert "never changes" in prereq("export", "--out", home.collections, fails=True)
    assert not home.sources.exists()
    assert prereq("export", "--out", tmp_path, at=empty_home) == ""
