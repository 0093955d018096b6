import random
from itertools import pairwise
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import prereq
from browsing import chromium, key_steps, needs_chromium, open_item, steps, watched_page
from made_release import make_release, random_tables
from made_school import KIRCHHOFF, OHM, concept_id, school_tables
from prereq.serve.explorer import page as explorer
from prereq.serve.guide.known import find_known
from prereq.serve.guide.paths import guesses

pytestmark = [pytest.mark.slow, needs_chromium]

ODD_NAMES = [
    "<script>document.title='hit'</script>",
    "</script><!-- <img src=x onerror=alert(1)> &amp;",
    "{{ 7 }} $1",
    "बल 力",
]
LOGIC = ("dom", "names", "search", "graph", "readings")
WHOLE_PATH = ["Charge", "Rabbits", "Reflection", "Current", "Mirror", "Voltage", OHM]


def graded(collection, pairs):
    scope = {"collection": collection, "level": "concept", "model": "combined"}
    # Of each five pairs, two are rightly named, one wrongly, and one true one is missed.
    outcomes = [(1, 0.9), (0, 0.1), (1, 0.8), (0, 0.7), (1, 0.2)] * pairs
    return {
        "models": [scope | {"status": "trained", "is_default": True, "note": "A long note. " * 12}],
        "metrics": [scope | {"holdout": "pairs", "pairs": pairs, "ap": 1.0, "auc": float("nan"), "f1": 1.0}],
        "held_out": [scope | {"holdout": "pairs", "label": label, "score": score} for label, score in outcomes[:pairs]],
    }


def written(home):
    explorer.write_page(home.live_release())
    return (home.live_release() / "explorer.html").as_uri()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    pair = {"collection": "odd", "level": "concept", "score": 0.6, "origin": "predicted"}
    odd = {
        "concepts": [{"collection": "odd", "concept": name, "description": name} for name in ODD_NAMES],
        "edges": [pair | {"prerequisite": first, "dependent": second} for first, second in pairwise(ODD_NAMES)],
        "collections": [{"collection": "odd", "is_current": False, "problem": "reviews/priya.csv is cut short"}],
    }
    tables = {}
    for part in (school_tables(), graded("school", 4), odd, random_tables(250, 0, "random", 40), graded("random", 100)):
        for name, rows in part.items():
            tables[name] = tables.get(name, []) + rows
    return make_release(tmp_path_factory.mktemp("home"), tables)


@pytest.fixture(scope="module")
def address(home):
    url = written(home)
    return lambda **parts: f"{url}#{urlencode({'collection': 'school'} | parts)}"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    asked = []
    with watched_page(browser, offline=True) as page:
        page.on("request", lambda request: request.url.startswith("file:") or asked.append(request.url))
        yield page
    assert asked == []


def in_script(page, collection, function, cases):
    """Call the page's own logic on its own data, for each case."""
    code = "\n".join((explorer.ASSETS / f"{name}.js").read_text() for name in LOGIC)
    graph = f"buildGraph(embedded('collection', ABOUT.collections.indexOf('{collection}')))"
    return page.evaluate(f"(cases) => {{ {code}; const graph = {graph}; return cases.map({function}); }}", cases)


@pytest.mark.parametrize("collection", ["school", "random"])
def test_paths_are_those_of_the_commands(page, address, home, collection):
    guide, chance = prereq.open(home.root), random.Random(0)
    release, graph = guide.read(collection)
    ids, calls = list(graph.items), release.close_calls(collection)
    cases = [(id, chance.sample(ids, known), chance.choice([None, 9, 12])) for id in ids for known in (0, 1, 3)]

    def expected(id, known, grade):
        path = guide.path(id, known, collection=collection, grade=grade)
        return [
            [[step.id, step.certainty, step.place, step.is_key] for step in path],
            path[-1].total_minutes,
            [lesson.place for lesson in path[-1].earlier_lessons],
            list(guesses(graph, graph.items[id], find_known(release, graph, known, "concept").items, calls[id])),
        ]

    function = """([id, known, grade]) => {
        const path = learningPath(graph, graph.byId.get(id), known.map((each) => graph.byId.get(each)), grade);
        const target = path.steps.at(-1).item;
        const chains = surestChains(target);
        const steps = path.steps.map(({ item, lesson }) => [item.id, CERTAINTIES[chains.get(item).strength],
            lesson?.place ?? null, target.allNeeds.some(({ from }) => from === item)]);
        return [steps, path.minutes, path.earlier.map(({ place }) => place), path.guesses.map(({ from }) => from.id)];
    }"""
    page.goto(address())
    assert in_script(page, collection, function, cases) == [expected(*case) for case in cases]


@pytest.mark.parametrize("collection", ["school", "random"])
def test_readings_are_those_of_the_commands(page, address, home, collection):
    guide, chance = prereq.open(home.root), random.Random(0)
    ids = list(guide.read(collection)[1].items)
    cases = [(id, chance.sample(ids, known), chance.choice([None, 9, 12])) for id in ids for known in (0, 3)]

    def expected(id, known, grade):
        plan = guide.plan(id, known, collection=collection, grade=grade)
        return plan.status, [
            [each.resource_id, each.book, pytest.approx(each.minutes or 0), [step.id for step in each.steps]]
            for each in plan.readings
        ]

    function = """([id, known, grade]) => {
        const path = learningPath(graph, graph.byId.get(id), known.map((each) => graph.byId.get(each)), grade);
        return [path.status, inReadingOrder(path.steps).map(({ steps, lesson, minutes }) =>
            [lesson?.resource.id ?? null, lesson?.resource.shelf ?? null, minutes, steps.map(({ item }) => item.id)])];
    }"""
    page.goto(address())
    assert list(map(tuple, in_script(page, collection, function, cases))) == [expected(*case) for case in cases]


@pytest.mark.parametrize("collection", ["school", "random", "odd"])
def test_search_finds_what_the_command_finds(page, address, home, collection):
    guide, chance = prereq.open(home.root), random.Random(0)
    titles = [item.title for item in guide.read(collection)[1].items.values()]
    cases = ["ohm's", "resistors", "kirchoff", "ENERGIE", "amperage", "'=1+1", "theories 12", "3.4", "Stra\u00dfe", "-"]
    for title in chance.sample(titles, min(len(titles), 40)):
        cut = chance.randrange(len(title))
        cases += [title, f"{title.upper()}S", title[:cut], title[cut:], title[:cut] + title[cut + 1 :]]
    page.goto(address())
    found = in_script(page, collection, "(typed) => searchItems(graph, typed).map(({ id }) => id)", cases)
    assert found == [[item.id for item in guide.read(collection)[1].names.search(text)] for text in cases]
    assert sum(map(bool, found)) > len(cases) / 2


def test_it_opens_on_the_books_and_a_lesson_links_to_its_page(page, address):
    page.goto(address())
    expect(page.locator(".book h2")).to_have_text(["Grade 9", "Grade 12", "Videos", "Other lessons", "With no lesson"])
    page.locator(".card", has_text="Circuits").get_by_role("link", name=OHM).click()
    expect(steps(page)).to_have_text(WHOLE_PATH)
    expect(page.locator("#readings")).to_contain_text("leaves out 2 steps")
    link = page.locator("#readings").get_by_role("link", name="pages 172-173 (pages 2-3 of the file)")
    assert link.get_attribute("href") == "../../sources/collections/school/textbooks/grade-09/circuits.pdf#page=2"


def test_a_student_sees_guesses_only_where_nothing_else_is_known(page, address, home):
    release, graph = prereq.open(home.root).read("random")
    calls = release.close_calls("random")
    start = next(id for id in graph.items if calls[id] and not graph.lists[id])
    page.goto(address(collection="random", id=start))
    expect(page.locator(".guesses .name a").first).to_have_text(graph.items[calls[start][0][0]].title)
    page.goto(address(item=OHM))
    expect(key_steps(page)).to_have_text(["Current", "Mirror", "Voltage"])
    expect(page.locator(".guesses")).to_have_count(0)


def test_ticks_shorten_the_path_also_those_on_resources(page, address):
    page.goto(address(item="Batteries"))
    page.get_by_label("I know Batteries").check()
    open_item(page, OHM)
    expect(steps(page)).to_have_text(["Reflection", "Current", "Mirror", OHM])
    page.locator("#path").get_by_label("I know Mirror").check()
    expect(page.locator("#total")).to_have_text("2 steps · 13 min")
    page.get_by_role("button", name="What I know (2)").click()
    page.get_by_role("button", name="Clear ticks").click()
    expect(steps(page)).to_have_text(WHOLE_PATH)


def test_by_keyboard_alone_and_the_address_holds_it_all(page, address):
    page.goto(address())
    expect(page.locator("h1")).to_be_focused()
    page.keyboard.type("/kirchoff\n")
    expect(page).to_have_title(f"{KIRCHHOFF} · school · prereq")
    for key in ["Tab"] * 6 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#evidence")).to_be_focused()
    expect(page.locator("#evidence")).to_contain_text(f"Voltage → {KIRCHHOFF}")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Why? Voltage")).to_be_focused()
    page.locator(".box.centre").focus()
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(OHM)

    page.get_by_label("Steps shown").select_option("5")
    page.get_by_label("Grade", exact=True).select_option("12")
    page.get_by_label(f"Why Voltage comes before {OHM}").dispatch_event("click")
    page.reload()
    expect(page.locator("#evidence")).to_contain_text("Reference curriculum, model-written")
    expect(page.get_by_label("Steps shown")).to_have_value("5")
    expect(page.locator(".earlier")).to_contain_text("page 174")
    page.go_back()
    expect(page.locator("#evidence")).to_be_hidden()
    page.go_back()
    expect(page.locator("h1")).to_have_text(KIRCHHOFF)


def test_a_link_shows_its_own_item_or_says_that_it_is_gone(page, address):
    for parts, title in [
        ({"collection": "SCHOOL", "level": "concept", "item": "ohm's LAW"}, OHM),
        ({"item": "Amperage", "id": concept_id("Amperage")}, "Current"),
        ({"item": "Charge", "id": concept_id("Gone")}, "“Charge” is not in school"),
        ({"item": "Heat"}, "“Heat” is not in school"),
        ({"collection": "maths"}, "There is no collection “maths”"),
    ]:
        page.goto(address(**parts))
        expect(page.locator("h1")).to_have_text(title)


def test_a_late_match_can_be_opened_and_the_picture_is_layered_around_it(page, address, home):
    page.goto(address(collection="random", depth=5))
    page.locator("#search").fill("theory")
    for _ in range(15):
        page.keyboard.press("PageDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(
        prereq.open(home.root).search("theory", collection="random", limit=151)[-1].title
    )

    frame, centre = (page.locator(selector).bounding_box() for selector in ("#picture", ".box.centre"))
    for start, size in (("x", "width"), ("y", "height")):
        assert frame[start] <= centre[start] <= frame[start] + frame[size] - centre[size]
    boxes = page.locator(".box").evaluate_all("all => all.map(box => [box.title, [box.offsetLeft, box.offsetTop]])")
    _, graph = prereq.open(home.root).read("random")
    edges = [(graph.items[before].title, graph.items[id].title) for id in graph.items for before in graph.edges[id]]
    shown = [edge for edge in edges if set(edge) <= set(dict(boxes))]
    assert page.locator(".arrow").count() == len(shown) > 10
    assert all(dict(boxes)[first][0] < dict(boxes)[second][0] for first, second in shown)
    places = sorted(place for _, place in boxes)
    assert all(x != next_x or next_y - y >= 54 for (x, y), (next_x, next_y) in pairwise(places))


def test_odd_names_stay_text_and_held_data_says_so(page, address):
    page.goto(address())
    expect(page.locator("#held")).to_be_hidden()
    page.get_by_label("Collection").select_option("odd")
    expect(page.locator("#held")).to_be_visible()
    for name in ODD_NAMES:
        open_item(page, name)
    expect(steps(page)).to_have_text(ODD_NAMES)
    assert "priya" not in page.content()


def test_quality_is_a_sentence_and_no_figure_from_a_few_pairs(page, address):
    page.goto(address(tab="quality"))
    expect(page.locator(".trust").first).to_contain_text("too few labels")
    expect(page.locator("main")).not_to_contain_text("1.00")
    page.goto(address(collection="random", tab="quality"))
    expect(page.locator(".trust").first).to_contain_text("finds 67% of the true prerequisites, and is right about 67%")
    expect(page.locator(".plot circle")).to_have_count(5)


def test_a_phone_scrolls_only_downwards_and_has_ticks_for_fingers(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    for parts in ({}, {"collection": "random", "tab": "quality"}, {"item": OHM, "depth": 5}):
        page.goto(address(**parts))
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.get_by_label("I know Current").bounding_box()["width"] >= 24


def test_an_empty_release(page, tmp_path):
    page.goto(written(make_release(tmp_path, {})))
    expect(page.get_by_text("no concepts or resources")).to_be_visible()
