import csv
import json
import uuid
from itertools import pairwise

import networkx as nx
import pyarrow.parquet as pq
import pytest

from made_release import make_release
from made_school import LONG_NAME, make_school
from prereq.sheets.sheet import read_sheet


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
    described = {"score": 0.6, "origin": "predicted", "certainty": "doubtful"}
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


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))


def test_csv_stays_text_in_a_spreadsheet_and_reads_back_unchanged(prereq, school, tmp_path):
    prereq("export", "--format", "csv", "--out", tmp_path, at=school)
    (tmp_path / "query.csv").write_bytes(prereq("sql", "from items", "--csv", at=school).encode())
    for file in (tmp_path / "school" / "items.csv", tmp_path / "query.csv"):
        assert file.read_bytes().startswith(b"\xef\xbb\xbf")
        with file.open(encoding="utf-8-sig", newline="") as stream:
            assert not [cell for row in csv.reader(stream) for cell in row if cell.startswith(tuple("=+-@"))]
        names = {cells["item"] for _, cells in read_sheet(file, ["item"])}
        assert {"=1+1", "+x", "@x", "-y", "'=z", "Énergie"} <= names


def test_a_number_is_not_guarded_but_a_header_is_and_no_cell_breaks_its_row(prereq):
    text = prereq("sql", """select -1 as "=a", 'x' || chr(13) || '=1' as b""", "--csv")
    assert text == '\ufeff\'=a,b\n-1,"x\r=1"\n'


def test_case_codes_fit_opensalt_and_stay_distinct(prereq, school, tmp_path):
    prereq("export", "--format", "case", "--out", tmp_path, at=school)
    items = json.loads((tmp_path / "school" / "case.json").read_bytes())["CFItems"]
    codes = {item["extensions"]["name"]: item["humanCodingScheme"] for item in items}
    assert max(map(len, codes.values())) == 80
    assert codes[f"{LONG_NAME}1"] != codes[f"{LONG_NAME}2"]
    assert codes["=1+1"] == "=1+1"
