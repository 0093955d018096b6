import networkx as nx
import pytest

from prereq.core import lake
from prereq.core.home import Home
from prereq.demo.sample import COLLECTION, TARGET, write_sample
from prereq.ingest.collection.ingest import read_material
from prereq.ingest.collection.layout import role
from prereq.resolve.step import resolve


@pytest.fixture
def school(tmp_path):
    write_sample(tmp_path)
    return Home(tmp_path).collections / COLLECTION


def test_the_sample_is_sound_and_leaves_a_fifth_unlabelled(school, tmp_path):
    (material := tmp_path / "material").mkdir()
    read_material(COLLECTION, school, {}, {}, material)
    resolve(COLLECTION, school, [], material, None, None, tmp_path)
    assert lake.read(tmp_path, "sheet_problems") == []
    labels = [row for row in lake.read(tmp_path, "given_labels") if row["level"] == "concept"]
    graph = nx.DiGraph((row["prerequisite"], row["dependent"]) for row in labels)
    assert nx.is_directed_acyclic_graph(graph)
    assert (len(lake.read(tmp_path, "concepts")), len(graph)) == (60, 48)
    assert len(nx.ancestors(graph, TARGET)) > 5


def test_the_sample_has_each_kind_of_source_and_no_stray_file(school):
    roles = {role(file.relative_to(school).as_posix()) for file in school.rglob("*") if file.is_file()}
    assert roles == {"sheet", "book", "recording", "captions"}


def test_an_edited_file_is_not_overwritten(school, tmp_path):
    (school / "concepts.csv").write_text("concept\nMine\n")
    write_sample(tmp_path)
    assert (school / "concepts.csv").read_text() == "concept\nMine\n"
