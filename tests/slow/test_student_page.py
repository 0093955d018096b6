"""A student finds what to read first, and a teacher hands it out, in a real browser."""

import zipfile

import pytest
from playwright.sync_api import expect

from browsing import chromium, for_reading, key_steps, needs_chromium, open_item, saved, serving, steps, watched_page
from homes import write
from made_release import make_release
from made_shelf import make_shelf

pytestmark = [pytest.mark.slow, needs_chromium]


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    with serving(make_shelf(tmp_path_factory.mktemp("shelf")).root) as link:
        yield link


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, link):
    with watched_page(browser) as page:
        page.goto(for_reading(link))
        yield page


def readings(page):
    return page.locator("#assumptions .reading:not(.done) .name > a")


def test_key_steps_come_first_and_unfold_and_ticks_survive_a_reload(page):
    open_item(page, "Velocity")
    expect(key_steps(page)).to_have_text(["Distance", "Vector", "Speed"])
    expect(page.locator("#path .step", has_text="Speed")).to_contain_text("Going fast")
    expect(page.locator("main")).not_to_contain_text("Ratio")
    page.get_by_title("What Speed builds on").click()
    expect(page.locator(".background .name a")).to_have_text(["Distance", "Ratio"])
    page.get_by_label("I know Ratio").check()
    page.reload()
    expect(page.locator("#path")).to_contain_text("What you know saves 3 steps")
    expect(steps(page)).to_have_text(["Distance", "Speed", "Vector", "Velocity"])


def test_a_chapter_says_what_to_read_less_what_is_known(page):
    page.get_by_role("link", name="Forces").click()
    expect(readings(page)).to_have_text(["Arrows", "Places", "Going fast"])
    expect(page.locator("#untaught")).to_contain_text("Mass")
    expect(page.locator("#taught a")).to_have_text(["Velocity", "Force"])
    page.get_by_role("button", name="What I know").click()
    page.get_by_label("I have done everything up to").select_option(label="Grade 9")
    page.get_by_role("button", name="Done").click()
    expect(readings(page)).to_have_text(["Arrows"])
    open_item(page, "Velocity")
    expect(key_steps(page)).to_have_text(["Vector"])


def test_a_lecture_says_which_passages_to_watch(page):
    page.locator("#search").fill("lecture 3")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Lecture 3: Pages")
    expect(page.locator("#assumptions h2")).to_have_text("Watch these first")
    expect(readings(page)).to_have_text(["Lecture 2: Bytes"])
    assert page.locator("#assumptions").get_by_role("link", name="1:00-3:00").get_attribute("href").endswith("#t=60")


def test_on_paper_the_path_is_unfolded_and_leaves_out_what_is_known(page):
    open_item(page, "Velocity")
    page.get_by_label("I know Speed").check()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#readings .name > a:visible")).to_have_text(["Arrows", "Going somewhere"])
    expect(page.locator("header, #picture, .actions, .tools").filter(visible=True)).to_have_count(0)


def test_a_shared_link_can_be_limited_to_approved_paths(browser, tmp_path):
    with (
        serving(make_shelf(tmp_path).root) as link,
        watched_page(browser) as teacher,
        watched_page(browser) as student,
    ):
        teacher.goto(link)
        open_item(teacher, "Byte")
        teacher.get_by_role("link", name="Review this path").click()
        for name in ("Byte", "Bit"):
            expect(teacher.locator("#list h1")).to_have_text(name)
            teacher.get_by_role("button", name="Approve").click()
            saved(teacher, f"Approved {name}")
        teacher.get_by_role("button", name="Share").click()
        teacher.get_by_label("Show only approved paths").check()
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Web pages").click()
        with zipfile.ZipFile(download.value.path()) as handouts:
            text = b"".join(map(handouts.read, handouts.namelist())).decode()
        assert ("Byte" in text, "Velocity" in text) == (True, False)

        student.goto(teacher.get_by_label("Link for students").input_value())
        expect(key_steps(student)).to_have_text(["Bit"])
        expect(student.get_by_role("button", name="Share")).to_have_count(0)
        student.get_by_role("link", name="Lecture 2: Bytes").click()
        expect(readings(student)).to_have_text(["Lecture 1: Ones and zeros"])
        expect(student.locator("main")).not_to_contain_text("Not approved")
        open_item(student, "Velocity")
        expect(student.locator("#path h2")).to_have_text("Not approved yet")
        expect(student.locator("main")).not_to_contain_text("Speed")


def test_a_question_finds_its_passage_and_the_evidence_opens_its_page(browser, tmp_path):
    book = {"kind": "section", "file": "textbooks/b.pdf", "series": "b"}
    tables = {
        "concepts": [{"concept": "Charge"}, {"concept": "Voltage"}],
        "resources": [
            book | {"resource": "Sparks", "page": 3, "text": "Rubbing amber gives it a charge."},
            book | {"resource": "Cells", "page": 7, "text": "The voltage of a battery pushes charge along a wire."},
        ],
        "coverings": [
            {"resource": resource, "concept": concept, "teaches": teaches, "mentions": 1}
            for resource, concept, teaches in [("Sparks", "Charge", 1), ("Cells", "Voltage", 1), ("Cells", "Charge", 0)]
        ],
        "edges": [
            {"level": "concept", "prerequisite": "Charge", "dependent": "Voltage", "score": 0.8, "origin": "predicted"}
        ],
    }
    home = make_release(tmp_path, {name: [{"collection": "b"} | row for row in rows] for name, rows in tables.items()})
    write(home.collections / "b" / book["file"], "The book")
    with serving(home.root) as link, watched_page(browser) as page:
        page.goto(for_reading(link))
        page.locator("#search").fill("What volatge does a battery need to heat a wire?")
        page.keyboard.press("Enter")
        expect(page.locator("#passages .excerpt").first).to_contain_text("The voltage of a battery")
        expect(page.locator("#passages .lesson a").first).to_contain_text("page 7")
        page.get_by_role("link", name="Voltage", exact=True).click()

        page.get_by_label("Why? Charge").click()
        cited = page.locator("#evidence").get_by_role("link", name="page 7").evaluate("link => link.href")
        assert (cited.endswith("#page=7"), page.request.get(cited).text()) == (True, "The book")
        page.go_back()
        expect(page.locator("#evidence")).to_be_hidden()
        expect(page.get_by_label("Why? Charge")).to_be_focused()
