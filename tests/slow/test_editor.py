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
from prereq.core import corrections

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
    for file in corrections.saved(folder):
        (folder / file).unlink()


def test_a_teacher_corrects_a_path_and_another_sees_it(link):
    with chromium() as browser, watched_page(browser) as page, watched_page(browser) as reader:
        reader.goto(for_reading(link))
        open_item(reader, OHM)
        expect(reader.get_by_label("Remove Mirror")).to_have_count(0)
        page.goto(link)
        open_item(page, OHM)
        assert "token" not in page.url

        page.get_by_label("Remove Reflection").press("Enter")
        expect(page.get_by_label(f"{OHM} does not need Mirror")).to_be_checked()
        page.keyboard.press("Enter")
        saved(page, "from 7 to 5 steps")
        page.keyboard.press("Control+z")
        expect(steps(page)).to_have_count(7)
        page.get_by_label("Remove Mirror").click()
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
        video = reader.get_by_role("link", name="at 1:05").evaluate("link => link.href")
        assert (video.endswith("#t=65"), reader.request.get(video).headers["content-type"]) == (True, "video/mp4")

        page.get_by_role("link", name="Changes (6)").click()
        page.locator("li", has_text="Rabbits is dropped").get_by_role("button", name="Undo").click()
        expect(steps(reader).filter(has_text="Rabbits")).to_have_count(1)


def test_the_queue_saves_answers_under_the_teachers_name(served, link):
    url, _, token = link.partition("#token=")
    with chromium() as browser, watched_page(browser) as page:
        page.goto(url)
        page.get_by_role("button", name="Sign in", exact=True).click()
        page.get_by_label("Token").fill(token)
        page.get_by_label("Your name").fill("Ann")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Ann")).to_be_visible()
        open_item(page, OHM)
        page.get_by_role("link", name="Questions").click()
        expect(page.locator(".question h2")).to_contain_text("Is “Rabbits”")
        page.get_by_role("button", name="No, drop it").click()
        page.get_by_label("Resistor").check()
        page.get_by_label("Mirror").uncheck()
        page.get_by_role("button", name="Save and go on").click()
        saved(page, "Saved what")
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("button", name="Sign in to edit")).to_be_visible()
    rows = [row for file in corrections.saved(served[0]) for row in corrections.load(served[0], file)]
    expected = {("drop", "Rabbits", "Ann"), ("confirm", "Resistor", "Ann"), ("deny", "Mirror", "Ann")}
    assert expected <= {(row.action, row.item, row.reviewer) for row in rows}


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
        await appears("#toast div");
        return [source, ...[...document.querySelectorAll(".steps .name a")].map((link) => link.textContent)].join();
    })()"""
    shown = in_firefox(f"{link}&item=ohms+law", script, tmp_path)
    assert shown == f"Prediction,Charge,Rabbits,Current,Voltage,{OHM}"
