import functools
import hashlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.cli import main
from prereq.ingest.datasets import get
from prereq.ingest.datasets.catalogue import DATASETS
from prereq.ingest.datasets.convert import convert

# In every file below, sets come before maps and r1 before r2, in the column order of the real file.
CONTENT = {
    ".pairs": "Linear_map,Set\nSet,Linear_map\n",
    ".preqs": "Linear_map,Set\n",
    "concepts_index.csv": "0,Set\n1,Linear_map\n",
    "resources_index.csv": "0,r1\n1,r2\n",
    "cs_courses.csv": 'r1,"Sets, mostly"\nr2,Maps\n',
    "cs_edges.csv": "r2,r1\nr2,r1\nr1,r1\n",
    "cs_preq": "Linear_map,Set\n",
    "320topics_final.tsv": "1|Set\n3|Linear_map\n",
    "final_new_annotation.csv": "1,3,1\n3,1,0\n1,2,1\n\n",
    "r_contain_c": "resource,concept,result\n0,0,1\n0,1,0\n",
    "LectureBank/depend_on_c": "a,b,result\n0,1,1\n",
    "depend_on": "a,b,result\n1,0,1\n",
}
PINNED = [line.split()[1] for line in get.CHECKSUMS.read_text().splitlines()]


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Run `prereq datasets get` against small stand-ins for the pinned files."""
    sums = ""
    for path in PINNED:
        content = next(content for part, content in CONTENT.items() if part in path).encode()
        (file := tmp_path / "mirror" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        sums += f"{hashlib.sha256(content).hexdigest()}  {path}\n"
    (tmp_path / "sums").write_text(sums)
    monkeypatch.setattr(get, "CHECKSUMS", tmp_path / "sums")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        options = ["--home", str(tmp_path / "home"), "--base-url", f"http://127.0.0.1:{server.server_port}"]
        yield lambda *arguments: CliRunner().invoke(main, ["datasets", "get", *arguments, *options])
        server.shutdown()


def rows(tmp_path, file):
    return (tmp_path / "home/sources/collections" / file).read_text().splitlines()[1:]


@pytest.mark.parametrize("name", ["university-course", "lecturebank", "mooc"])
def test_pairs_come_out_prerequisite_first(fetch, tmp_path, name):
    assert DATASETS[name].terms in fetch(name).stdout
    assert fetch(name, "--paper-split").exit_code == 0
    for collection in (name, f"{name}-paper-split"):
        assert rows(tmp_path, f"{collection}/concept_labels.csv") == ["Set,Linear map,1"]
        assert rows(tmp_path, f"{collection}/resource_labels.csv") == ["r1,r2,1"]
    assert rows(tmp_path, f"{name}/resource_concepts.csv") == ["r1,Set,1"]
    assert rows(tmp_path, f"{name}-paper-split/test.csv") == ["Set,Linear map,1"]
    assert f"- Credit: {DATASETS[name].credit}" in rows(tmp_path, f"{name}/README.md")


def test_al_cpl_makes_four_collections_with_their_negatives(fetch, tmp_path):
    assert fetch("al-cpl").stdout.count("Added") == 4
    assert rows(tmp_path, "al-cpl-data-mining/concept_labels.csv") == ["Set,Linear map,1", "Linear map,Set,0"]


def test_an_existing_collection_is_never_touched(fetch, tmp_path):
    (mine := tmp_path / "home/sources/collections/al-cpl-physics").mkdir(parents=True)
    assert "exists already" in fetch("al-cpl").stderr
    assert list(mine.parent.rglob("*")) == [mine]


@pytest.mark.parametrize(("content", "cause"), [(None, "HTTP 404"), ("a,b\n", "checksum"), ("a" * 999, "limit")])
def test_a_bad_last_file_adds_nothing(fetch, tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(get, "MAX_BYTES", 500)
    file = next(tmp_path.rglob("precalculus.preqs"))
    file.unlink()
    if content:
        file.write_text(content)
    result = fetch("al-cpl")
    assert result.exit_code == 1 and cause in result.stderr
    assert not (tmp_path / "home").exists()


def test_exactly_the_files_that_are_read_are_pinned():
    asked = set()
    for name, dataset in DATASETS.items():
        for paper_split in (False, True):
            convert(name, lambda file, dataset=dataset: asked.add(f"{dataset.repository}/{file}") or [], paper_split)
    assert asked == set(PINNED)


def test_list_shows_the_terms():
    listing = CliRunner().invoke(main, ["datasets", "list"]).stdout
    assert all(name in listing and dataset.terms in listing for name, dataset in DATASETS.items())


TITLES = st.sampled_from(["Set", "Linear_map", "NaN", "Work,_energy", "Ampère's_law"])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.dictionaries(st.tuples(TITLES, TITLES), st.booleans(), max_size=8))
def test_conversion_turns_each_pair_round_and_keeps_its_label(labelled):
    def read(file):
        if file.endswith(".pairs"):
            return list(map(list, labelled))
        return [list(pair) for pair, holds in labelled.items() if holds and file.endswith(("preqs", "preq.csv"))]

    turned = [(b.replace("_", " "), a.replace("_", " "), str(int(holds))) for (a, b), holds in labelled.items()]
    physics = convert("al-cpl", read, False)["al-cpl-physics"]
    assert physics["concept_labels"][1:] == turned
    assert {row[0] for row in physics["concepts"][1:]} == {name for row in turned for name in row[:2]}
    positives = [(a, b, label) for a, b, label in turned if label == "1" and a != b]
    assert convert("mooc", read, False)["mooc"]["concept_labels"][1:] == positives
