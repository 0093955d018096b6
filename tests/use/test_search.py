"""From a question to a page."""

import shutil

import duckdb
import pytest
from fastapi.testclient import TestClient

from api_client import API, EDITOR, TOKEN, edit, start
from made_release import make_release
from prereq.core import lake
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.ids import new_id
from prereq.serve.guide.guide import Guide
from prereq.serve.search.index import FOLDER, write_index
from prereq.serve.search.passages import TABLES, cut_texts
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

FILLER = "The class writes its results in a table and draws a chart of them. " * 15
OUTPUT = "The gross domestic product is the value of all final goods that a country makes in a year. "
BOOK = {"kind": "section", "file": "textbooks/b.pdf", "series": "b"}
SPOKEN = [FILLER, FILLER, "so the electrons get pushed along like water in a garden hose. " + FILLER, FILLER]
RESOURCES = [
    BOOK | {"resource": "Output", "text": f"{FILLER}\n{FILLER}\n{OUTPUT}{FILLER}", "page": 10, "last_page": 12},
    BOOK | {"resource": "Banks", "text": "Banks lend their deposits to borrowers, and charge interest.", "page": 13},
    BOOK | {"resource": "Batteries", "text": "A battery keeps a voltage between its terminals.", "page": 14},
    BOOK
    | {"resource": "Gardens", "text": "A hose, a garden, a hose in a garden, water, water, like a tap.", "page": 15},
    {"resource": "clip", "kind": "video", "file": "videos/clip.mp4", "text": " ".join(SPOKEN)},
]
CONCEPTS = ["Gross domestic product", "Voltage", "Energy", "Kinetic energy", "Position", "IT"]


def own(rows):
    return [{"collection": "school"} | row for row in rows]


@pytest.fixture(scope="module")
def unindexed(tmp_path_factory):
    cues = [{"resource": "clip", "start": 60.0 * n, "end": 60.0 * n + 60, "text": t} for n, t in enumerate(SPOKEN)]
    tables = {"concepts": [{"concept": name} for name in CONCEPTS], "resources": RESOURCES, "transcripts": cues}
    return make_release(tmp_path_factory.mktemp("search"), {table: own(rows) for table, rows in tables.items()})


@pytest.fixture(scope="module")
def indexed(unindexed, tmp_path_factory):
    home = Home(shutil.copytree(unindexed.root, tmp_path_factory.mktemp("indexed") / "home"))
    starts = [{"offset": n * (len(FILLER) + 1), "page": 10 + n, "printed_page": str(n + 1)} for n in range(3)]
    lake.write(home.root, "sections", "school", [{"resource": "Output", "page_starts": starts}])
    queries = {table: f"from main.{table}" for table in TABLES} | {"sections": f"from '{home.root}/sections.parquet'"}
    (folder := home.live_release() / "collections/school" / FOLDER).mkdir()
    with duckdb.connect(home.live_release() / "warehouse.duckdb", read_only=True) as connection:
        write_index(cut_texts(connection, queries), folder)
    return home


@pytest.fixture(scope="module")
def guide(indexed):
    return Guide(indexed.root)


def test_a_question_gives_the_page_that_explains_it_and_the_concept_that_it_names(guide):
    section, *others = guide.search("Q3. Why are only final goods counted when we work out a nation's GDP? (3 marks)")
    assert (section.item, section.id) == ("Output", new_id("school", "resource", "Output"))
    assert section.passage.last_page == 12
    assert section.passage.page > 10
    assert section.passage.place.endswith("12 of the file)")
    assert "final goods" in section.passage.excerpt
    assert [(item.item, item.passage) for item in others if item.level == "concept"] == [(CONCEPTS[0], None)]


def test_a_short_form_finds_the_text_that_spells_it_out(guide):
    assert [item.item for item in guide.search("GDP")] == ["Output", "Gross domestic product"]


def test_a_phrase_from_a_transcript_gives_its_seconds_before_a_text_with_the_same_words(guide):
    video, other = guide.search("like water in a garden hose")[:2]
    assert (video.item, other.item) == ("clip", "Gardens")
    assert 60 <= video.passage.start <= 120 < video.passage.end <= 240
    assert video.passage.place.startswith("videos/clip.mp4 at ")


def test_a_slip_is_forgiven_in_a_name_and_in_a_question(guide):
    assert [item.item for item in guide.search("volatge")] == ["Voltage", "Batteries"]
    assert {"Voltage", "Batteries"} <= {item.item for item in guide.search("where does the volatge come from")}


def test_a_question_names_only_the_concepts_that_it_means(guide):
    found = guide.search("Is it true that kinetic energies are positive?", level="concept")
    assert [item.item for item in found] == ["Kinetic energy"]


def test_level_and_limit(guide):
    assert [item.item for item in guide.search("volatge", level="resource")] == ["Batteries"]
    assert [item.item for item in guide.search("volatge", limit=1)] == ["Voltage"]


@pytest.mark.parametrize("text", ["", '"', "text:* AND (", "½ ¾ ﬁ", "\udcff", "x" * 2000, "力", "\0", "?!"])
def test_any_text_is_only_words(guide, text):
    assert guide.search(text) == []


def test_a_text_past_the_limit_is_refused(guide):
    with pytest.raises(UserError, match="2,000 characters"):
        guide.search("word " * 401)


def test_a_release_with_no_index_gives_the_same_with_the_pages_of_whole_sections(guide, unindexed):
    with_index, without = (each.search("final goods and banks") for each in (guide, Guide(unindexed.root)))
    assert [item.id for item in without] == [item.id for item in with_index]
    assert {item.item: item.passage.page for item in without} == {"Output": 10, "Banks": 13}


def test_searching_leaves_the_release_as_it_is(indexed):
    for lock in indexed.live_release().rglob(".*lock"):
        lock.unlink()
    before = set(indexed.releases.rglob("*"))
    assert Guide(indexed.root).search("banks")
    assert set(indexed.releases.rglob("*")) == before


def test_a_dropped_resource_is_not_found(indexed, tmp_path):
    home = Home(shutil.copytree(indexed.root, tmp_path / "home"))
    (home.collections / "school").mkdir(parents=True)
    client = start(home)
    assert len(client.get(f"{API}/search?q=deposits").json()) == 1
    edit(client, ("drop", "Banks"))
    assert client.get(f"{API}/search?q=deposits").json() == []


@pytest.mark.parametrize(
    ("has_public_lessons", "headers", "is_shown"), [(False, {}, False), (True, {}, True), (False, EDITOR, True)]
)
def test_only_who_may_open_lessons_gets_their_words(guide, has_public_lessons, headers, is_shown):
    client = TestClient(create_app(guide, Access(TOKEN, True, has_public_lessons)))
    answer = client.get(f"{API}/search", params={"q": "What are final goods? " * 20}, headers=headers)
    assert answer.json()[0]["passage"]["last_page"] == 12
    assert ("a country makes" in answer.text) == is_shown


def test_the_command_prints_the_place_and_the_words(prereq, indexed):
    lines = prereq("search", "who charges interest?", at=indexed).splitlines()
    assert [line.strip() for line in lines[:2]] == ["resource  Banks", "textbooks/b.pdf, page 13"]
    assert lines[2].strip().startswith("Banks lend")
