import pytest
from playwright.sync_api import expect

from browsing import (
    FIREFOX,
    chromium,
    for_reading,
    in_firefox,
    needs_chromium,
    open_item,
    saved,
    serving,
    steps,
    watched_page,
)
from made_school import OHM, make_school
from prereq.corrections import edits
from prereq.corrections.reviews import read_reviews

pytestmark = [pytest.mark.slow, needs_chromium]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = make_school(tmp_path_factory.mktemp("school"))
    with serving(home.root) as link:
        yield home.collections / "school", link


@pytest.fixture
def link(served):
    folder, link = served
    yield link
    for file in (folder / edits.EDITS).glob("*"):
        file.unlink()


def saved_rows(folder):
    rows = (row for id in edits.saved(folder) for row in read_reviews("school", folder, edits.file_of(id), []))
    return [(row.action, row.first, row.second, row.reviewer) for row in rows]


def test_a_teacher_corrects_a_path_and_another_sees_it(link):
    with chromium() as browser, watched_page(browser) as page, watched_page(browser) as reader:
        reader.goto(for_reading(link))
        open_item(reader, OHM)
        expect(reader.get_by_label("Remove Mirror")).to_have_count(0)
        page.goto(link)
        open_item(page, OHM)
        assert "token" not in page.url

        page.get_by_title("What Mirror builds on").click()
        page.get_by_label("Remove Reflection").press("Enter")
        expect(page.locator("dialog input:checked")).to_have_count(0)
        page.get_by_label(f"{OHM} does not need Mirror").check()
        expect(page.locator("dialog .effects")).to_have_text(
            f"2 steps off the path: Reflection, MirrorCuts 1 link: Mirror → {OHM}"
        )
        saved(page, "That moves 2 steps off the path.")
        page.keyboard.press("Control+z")
        expect(steps(page)).to_have_count(7)
        page.get_by_label("Remove Mirror").click()
        saved(page, "does not need Mirror")
        page.get_by_label("Add Resistor").click()
        saved(page, "needs Resistor")
        page.get_by_role("button", name="Add a missing step").click()
        page.keyboard.type("Circuit diagram\n")
        saved(page, "Added Circuit diagram")

        open_item(page, "Rabbits")
        page.get_by_role("button", name="Drop").click()
        saved(page, "Dropped Rabbits")
        open_item(page, "Flow")
        page.get_by_role("button", name="Merge").click()
        page.keyboard.type("curr\n")
        saved(page, "Merged Flow into Current")
        page.get_by_role("button", name="Rename").click()
        page.keyboard.type("voltage\n")
        saved(page, "Merge the two instead")
        page.get_by_role("button", name="Rename").click()
        page.keyboard.type("Amps\n")
        expect(page.locator("h1")).to_have_text("Amps")

        expect(steps(reader)).to_have_text(["Charge", "Circuit diagram", "Resistor", "Énergie", "Amps", "Voltage", OHM])
        video = reader.get_by_role("link", name="at 1:05").first.evaluate("link => link.href")
        assert (video.endswith("#t=65"), reader.request.get(video).headers["content-type"]) == (True, "video/mp4")

        page.get_by_role("link", name="History (6)").click()
        page.locator("li", has_text="Rabbits is dropped").get_by_role("button", name="Undo").click()
        page.locator("dialog").get_by_role("button", name="Undo").click()
        expect(steps(reader).filter(has_text="Rabbits")).to_have_count(1)


def test_a_teacher_approves_a_path_a_concept_at_a_time_under_her_name(served, link):
    url, _, token = link.partition("#token=")
    with chromium() as browser, watched_page(browser) as page:

        def reviewing(name):
            expect(page.locator("#list h1")).to_have_text(name)
            expect(page.get_by_role("button", name="Approve")).to_be_visible()

        page.goto(url)
        page.get_by_role("button", name="Sign in to edit").click()
        page.get_by_label("Token").fill(token)
        page.get_by_label("Your name").fill("Ann")
        page.keyboard.press("Enter")
        open_item(page, OHM)
        page.get_by_role("link", name="Review this path").click()
        reviewing(OHM)
        expect(page.locator("#round")).to_contain_text("0 of 7 approved")
        page.get_by_label("Mirror").uncheck()
        page.keyboard.press("4")
        expect(page.locator("#list .effects")).to_contain_text("Reflection, Mirror1 step onto the path: Resistor")
        page.get_by_role("button", name="Approve").dblclick(delay=300)
        reviewing("Voltage")
        page.keyboard.press("a")
        saved(page, "assumed")
        reviewing("Current")
        page.get_by_label("Something else?").fill("Conductor")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        for name in ("Resistor", "Conductor", "Charge"):
            reviewing(name)
            page.keyboard.press("Enter")
        expect(page.locator("#status")).to_have_text("A teacher has approved every step.")
        expect(page.locator("#assumed")).to_have_text("Assumed to be known: Voltage, Rabbits.")
        page.get_by_role("link", name="History").click()
        expect(page.locator(".rows > li", has_text="Voltage is assumed")).to_contain_text("Ann")
    assert saved_rows(served[0])[:4] == [
        ("approve", OHM, "Current; Voltage; Resistor", "Ann"),
        ("assume", "Voltage", "", "Ann"),
        ("add", "Conductor", "", "Ann"),
        ("approve", "Current", "Charge; Conductor", "Ann"),
    ]


def test_ticks_follow_an_edit_the_focus_stays_and_a_failed_undo_is_tried_again(served, link):
    with chromium() as browser, watched_page(browser) as page:
        page.goto(link)
        open_item(page, OHM)
        page.get_by_role("link", name="Review", exact=True).click()
        expect(page.get_by_role("checkbox", name="Mirror")).to_be_checked()
        page.go_back()
        page.get_by_label(f"Why? Voltage before {OHM}").first.click()
        page.get_by_role("button", name="Right").press("Enter")
        saved(page, "needs Voltage")
        expect(page.get_by_role("button", name="Right", pressed=True)).to_be_focused()
        page.keyboard.press("Escape")
        page.get_by_label("Remove Mirror").click()
        saved(page, "does not need Mirror")
        page.get_by_role("link", name="Review", exact=True).click()
        expect(page.get_by_role("checkbox", name="Mirror")).not_to_be_checked()

        page.route("**/edits/*", lambda route: route.abort(), times=1)
        page.keyboard.press("Control+z")
        saved(page, "does not answer")
        page.keyboard.press("Control+z")
        saved(page, f"Undone: {OHM} does not need Mirror")
    assert saved_rows(served[0]) == [("confirm", "Voltage", OHM, None)]


def test_a_wrong_lesson_is_put_right_without_leaving_the_review(served, link):
    with chromium() as browser, watched_page(browser) as page:
        page.goto(f"{link}&tab=review&item=Mirror")
        page.get_by_role("checkbox", name="Reflection").uncheck()
        page.get_by_role("button", name="Unlink").click()
        expect(page.locator("#list .lesson")).to_have_text("No lesson teaches this")
        page.get_by_role("button", name="Choose a lesson").click()
        page.keyboard.type("first law\n")
        expect(page.locator("#list .lesson")).to_contain_text("A first law")
        expect(page.get_by_role("checkbox", name="Reflection")).not_to_be_checked()
        page.keyboard.press("Enter")
        saved(page, "Approved Mirror")
    assert [row[0] for row in saved_rows(served[0])] == ["unpin", "pin", "approve"]


@pytest.mark.skipif(FIREFOX is None, reason="needs firefox-esr")
def test_it_works_in_firefox(link, tmp_path):
    script = """(async () => {
        const appears = async (selector) => {
            while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 50));
            return document.querySelector(selector);
        };
        (await appears("[aria-label^='Why? Voltage']")).click();
        const source = (await appears("#evidence dt")).textContent;
        (await appears("[aria-label='Remove Mirror']")).click();
        (await appears("dialog[open] .solid")).click();
        await appears("#toast div");
        (await appears("#readings .fold")).click();
        const keySteps = [...document.querySelectorAll("#path .name a")].map((link) => link.textContent);
        return [source, ...keySteps, document.querySelectorAll("#readings .reading").length].join();
    })()"""
    shown = in_firefox(f"{link}&item=ohms+law", script, tmp_path)
    assert shown == "Prediction,Current,Voltage,5"
