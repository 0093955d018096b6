import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect, sync_playwright

from prereq.serve.explorer.page import write_page

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")


def written(home):
    write_page(home.live_release() / "warehouse.duckdb", home.live_release() / "explorer.html")
    return (home.live_release() / "explorer.html").as_uri()


@pytest.fixture(scope="module")
def address(home):
    return written(home)


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)


@pytest.fixture
def page(tab, address):
    """Opens at physics. A test fails if the page raises, complains or asks for anything."""
    trouble = []
    tab.goto("about:blank")
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("console", lambda message: trouble.append(message.text))
    tab.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
    tab.goto(f"{address}#collection=physics&item=Force")
    yield tab
    assert trouble == []


def steps(page):
    return page.locator(".steps li:not(.done) .link")


def test_ticks_shorten_the_path(page):
    expect(page.locator("#total")).to_have_text("6 steps · 30 min")
    expect(page.locator("#path")).to_contain_text("Moving things · videos/v1.mp4 at 3:20")
    page.get_by_label("I know Velocity").check()
    expect(steps(page)).to_have_text(["Mass", "Acceleration", "Force"])
    expect(page.locator("#total")).to_have_text("3 steps · 20 min")
    expect(page.locator(".box.known")).to_have_text(["+2Velocity"])
    page.get_by_role("button", name="Clear ticks").click()
    expect(steps(page)).to_have_count(6)


def test_clicking_an_arrow_shows_its_evidence(page):
    box = page.get_by_label("Why Force comes before Work (physics)").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#evidence")).to_contain_text("1,234 times")


def test_by_keyboard_alone(page):
    page.keyboard.type("/accel\n")
    expect(page.locator("h1#title")).to_have_text("Acceleration")
    page.locator(".box.centre").focus()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1#title")).to_have_text("Velocity")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#evidence")).to_be_focused()
    expect(page.locator("#evidence")).to_contain_text("Speed → Velocity")
    for key in ("Tab", "Tab", "Space", "Escape"):
        page.keyboard.press(key)
    expect(steps(page)).to_have_text(["Vector", "Velocity"])
    expect(page.get_by_label("Why Speed comes before Velocity")).to_be_focused()
    page.go_back()
    expect(page.locator("h1#title")).to_have_text("Acceleration")


def test_the_path_is_the_commands_and_the_picture_is_layered(page, address, prereq, warehouse):
    query = "select item from items where collection = 'random' and level = 'concept' and depth = 6 order by item"
    (target,) = warehouse.execute(query).fetchall()[0]
    page.goto(f"{address}#collection=random&item={target}")
    expect(steps(page)).to_have_text(
        [step["item"] for step in prereq("path", target, "--collection", "random", "--json")]
    )

    page.get_by_label("Steps shown").select_option("5")
    boxes = dict(
        page.locator(".box").evaluate_all("all => all.map(box => [box.title, [box.offsetLeft, box.offsetTop]])")
    )
    edges = warehouse.sql("select prerequisite, dependent from edges_at('random', 'concept')").fetchall()
    shown = [edge for edge in edges if set(edge) <= set(boxes)]
    assert page.locator(".arrow").count() == len(shown) > 10
    assert all(boxes[first][0] < boxes[second][0] for first, second in shown)
    places = sorted(boxes.values())
    assert all(x != next_x or next_y - y >= 56 for (x, y), (next_x, next_y) in pairwise(places))


def test_odd_names_stay_text(page, odd_names):
    page.get_by_label("Collection").select_option("odd")
    expect(page.locator("#search")).to_have_attribute("placeholder", "Search 9 concepts")
    for name in (*odd_names[:4], odd_names[-1]):
        page.locator("#search").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("h1#title")).to_have_text(name)
    expect(steps(page)).to_have_text(odd_names)
    assert page.title() == "Prerequisite explorer"


def test_quality_has_metrics_and_calibration_or_says_why_not(page):
    page.get_by_role("button", name="Model quality").click()
    expect(page.locator(".metrics .chosen")).to_contain_text("0.91")
    expect(page.locator(".plot circle")).to_have_count(2)
    page.get_by_label("Level").select_option("resource")
    expect(page.locator("#quality")).to_contain_text("too few labels")


def test_an_empty_release(page, empty_home):
    page.goto(written(empty_home))
    expect(page.get_by_text("no concepts or resources")).to_be_visible()
