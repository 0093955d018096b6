"""Hand-outs as static pages and as a Common Cartridge."""

import io
import json
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient
from lxml import etree, html

from api_client import API, TOKEN, edit, start
from made_release import make_release
from made_school import OHM, SECRETS
from prereq.core.errors import UserError
from prereq.serve.guide.guide import Guide
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

CC = {"cc": "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"}


def pages_in(folder):
    """By title."""
    pages = [html.fromstring(file.read_bytes()) for file in (folder / "handouts").glob("*.html")]
    return {page.findtext(".//h1"): page for page in pages}


def words(elements):
    return [" ".join(element.text_content().split()) for element in elements]


@pytest.fixture(scope="module")
def exported(unedited_school, tmp_path_factory):
    Guide(unedited_school.root).export(out := tmp_path_factory.mktemp("export"))
    return out / "school"


def test_a_path_leads_with_its_key_steps_and_says_once_that_it_is_a_draft(exported, unedited_school):
    page, plan = pages_in(exported)[OHM], Guide(unedited_school.root).plan(OHM)
    assert words(page.xpath("//ol/li/b")) == [step.title for step in plan.key_steps]
    assert words(page.xpath("//ul/li/b")) == [reading.title or reading.steps[0].title for reading in plan.readings]
    assert "pages 172-173" in page.text_content()
    assert page.text_content().count("draft") == 1


def test_a_chapter_gives_the_earlier_sections_with_their_reasons(exported):
    first = words(pages_in(exported)["Before “Currents”"].xpath("//ul/li"))
    assert any("A first law" in line and f"“{OHM}” is needed for" in line for line in first)


def test_the_index_reaches_every_page_and_no_link_is_broken(exported):
    pages, files = pages_in(exported), {file.name for file in (exported / "handouts").iterdir()}
    assert set(pages["school"].xpath("//a/@href")) == files - {"index.html"}
    assert {link for page in pages.values() for link in page.xpath("//a/@href")} == files
    assert not [secret for secret in SECRETS for page in pages.values() if secret in page.text_content()]


def test_the_cartridge_lists_each_page_once_in_the_module_of_its_chapter(exported):
    archive = ZipFile(exported / "cartridge.imscc")
    manifest = etree.fromstring(archive.read("imsmanifest.xml"))

    def found(path):
        return manifest.xpath(path, namespaces=CC)

    assert found("cc:metadata/*[position() < 3]/text()") == ["IMS Common Cartridge", "1.1.0"]
    assert len(set(found("//@identifier"))) == len(found("//@identifier"))
    assert found("//cc:item/@identifierref") == found("//cc:resource/@identifier")
    assert found("//cc:resource/@href") == found("//cc:file/@href") == archive.namelist()[1:]
    assert all(name.isascii() and b"<a " not in archive.read(name) for name in archive.namelist())
    module = "//cc:organization/cc:item/cc:item[contains(cc:title, 'Circuits')]"
    assert {"Before “Circuits”", "Charge", OHM} <= set(found(f"{module}/cc:item/cc:title/text()"))


def test_names_stay_text(prereq, odd_names, tmp_path):
    prereq("export", "--collection", "odd", "--format", "handouts", "--format", "cartridge", "--out", tmp_path)
    pages = pages_in(tmp_path / "odd")
    assert pages.keys() == {"odd", *odd_names}
    assert not [tag for page in pages.values() for tag in page.xpath("//script | //img")]
    manifest = etree.fromstring(ZipFile(tmp_path / "odd/cartridge.imscc").read("imsmanifest.xml"))
    assert manifest.xpath("//cc:item[@identifierref]/cc:title/text()", namespaces=CC) == odd_names


def test_a_collection_with_no_concepts_has_its_resources_paths(tmp_path):
    rows = [{"collection": "c", "resource": name} for name in ("Algebra", "Calculus\x07")]
    edge = {
        "level": "resource",
        "prerequisite": "Algebra",
        "dependent": "Calculus\x07",
        "score": 1.0,
        "origin": "given",
    }
    home = make_release(tmp_path / "home", {"resources": rows, "edges": [{"collection": "c"} | edge]})
    Guide(home.root).export(tmp_path, ["handouts", "cartridge"])
    assert words(pages_in(tmp_path / "c")["Calculus\ufffd"].xpath("//ol/li/b")) == ["Algebra"]
    etree.fromstring(ZipFile(tmp_path / "c/cartridge.imscc").read("imsmanifest.xml"))


def test_approved_only_takes_the_drafts_away_and_leaves_a_teachers_own_page(prereq, school, client, tmp_path):
    prereq("export", "--format", "handouts", "--out", tmp_path, at=school)
    (tmp_path / "school/handouts/mine.html").write_text("<html><body><h1>Mine</h1></body></html>")
    edit(client, ("approve", "Charge", ""), ("approve", "Current", "Charge"), ("approve", OHM, "Current;Voltage"))
    printed = prereq("export", "--approved-only", "--out", tmp_path, at=school)
    assert [line.rpartition("/")[2] for line in printed.splitlines()] == ["index.html", "cartridge.imscc"]
    pages = pages_in(tmp_path / "school")
    assert pages.keys() == {"school", "Mine", "Charge", "Current"}
    assert "A teacher has approved" in pages["Current"].text_content()
    assert "not csv" in prereq("export", "--approved-only", "--format", "csv", "--out", tmp_path, at=school, fails=True)


def test_an_unknown_format_writes_nothing(unedited_school, tmp_path):
    with pytest.raises(UserError, match="not a format"):
        Guide(unedited_school.root).export(tmp_path, ["csv", "scorm"])
    assert not list(tmp_path.iterdir())


def test_case_items_have_their_lessons(exported):
    items = {item["fullStatement"]: item for item in json.loads((exported / "case.json").read_bytes())["CFItems"]}
    best, other = items[OHM]["extensions"]["lessons"]
    assert (best["resource_id"], best["page"], best["printed_page"]) == (items["A first law"]["identifier"], 4, "174")
    assert other["resource_title"] == "Drift and resistance"
    assert items["Voltage"]["extensions"]["lessons"][0]["start"] == 65


def test_http_gives_the_same_files_to_readers_only(exported, unedited_school):
    client = start(unedited_school)
    assert client.get(f"{API}/export/case.json").content == (exported / "case.json").read_bytes()
    site = ZipFile(io.BytesIO(client.get(f"{API}/export/handouts.zip").content))
    assert {name: site.read(name) for name in site.namelist()} == {
        file.name: file.read_bytes() for file in (exported / "handouts").iterdir()
    }
    cartridge = client.get(f"{API}/export/cartridge.imscc?approved_only=true")
    assert "school-cartridge.imscc" in cartridge.headers["content-disposition"]
    assert ZipFile(io.BytesIO(cartridge.content)).namelist() == ["imsmanifest.xml"]
    assert client.get(f"{API}/export/items.csv").status_code == 422

    access = Access(TOKEN, True, True)
    visitor = TestClient(create_app(Guide(unedited_school.root), access))
    for query in ("", f"?token={access.approved_token}"):
        assert visitor.get(f"{API}/export/handouts.zip{query}").status_code == 401
