import shutil
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from fastapi.testclient import TestClient

from made_school import BOOK_9, KIRCHHOFF, OHM, SECRETS, concept_id, make_school
from prereq.core import corrections
from prereq.core.home import Home
from prereq.serve.explorer.page import render_page
from prereq.serve.guide.guide import Guide
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

TOKEN = "a-token-for-the-tests"
EDITOR = {"Authorization": f"Bearer {TOKEN}"}
API = "/api/collections/school"
WHOLE_PATH = ["Charge", "Rabbits", "Reflection", "Current", "Mirror", "Voltage", OHM]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))


@pytest.fixture
def school(original, tmp_path):
    return Home(shutil.copytree(original.root, tmp_path / "home"))


def start(home):
    """A client that may read."""
    access = Access(TOKEN)
    app = create_app(Guide(home.root), access)
    return TestClient(app, base_url="http://127.0.0.1:8000", cookies={access.cookie: access.read_token})


@pytest.fixture
def client(school):
    return start(school)


def path(client, target=OHM):
    return [step["item"] for step in client.get(f"{API}/path", params={"target": target}).json()]


def edit(client, *changes, status=201, headers=EDITOR, reviewer=""):
    rows = [dict(zip(("action", "item", "to"), change, strict=False)) for change in changes]
    response = client.post(f"{API}/edits", json={"corrections": rows, "reviewer": reviewer}, headers=headers)
    assert response.status_code == status, response.text
    return response.json()


def publish(home, name, *statements):
    """Make live a copy of the live release, changed by these statements."""
    folder = shutil.copytree(home.live_release(), home.releases / name)
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for statement in (f"update release set id = '{name}'", *statements):
            connection.execute(statement)
    home.live_pointer.write_text(name)


def test_each_route_gives_what_its_command_prints(client, prereq, school):
    edit(client, ("deny", "Mirror", OHM))
    for route, arguments in {
        "path?target=ohms law&known=Charge&known=clip&grade=9": "path|ohms law|--known|Charge|--known|clip|--grade|9",
        "next?known=Charge": "next|--known|Charge",
        "why?prerequisite=Charge&dependent=V = IR": "why|Charge|V = IR",
        "search?q=curent": "search|curent",
    }.items():
        assert client.get(f"{API}/{route}").json() == prereq(*arguments.split("|"), "--json", at=school) != []
    item = client.get(f"{API}/item", params={"name": concept_id("Current")}).json()
    assert [lesson["stage"] for lesson in item["lessons"]] == [12, 9]


def test_a_mistake_gets_a_status_and_a_sentence(client):
    for route, status, words in [
        (f"{API}/path?target=curent", 404, "Did you mean “Current”"),
        ("/api/collections/maths/path?target=x", 404, "no collection “maths”"),
        (f"{API}/why?prerequisite=Charge&dependent=clip", 400, "two of one kind"),
        (f"{API}/path?target=Current&grade=high", 422, "grade"),
    ]:
        response = client.get(route)
        assert (response.status_code, words in response.json()["detail"]) == (status, True)


def test_the_docs_describe_every_field_and_load_nothing(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["Step"]["properties"]) == set(client.get(f"{API}/path?target=Charge").json()[0])
    page = client.get("/docs").text
    assert "GET /api/collections/{collection}/path" in page
    assert "<script" not in page


@pytest.mark.parametrize(
    ("changes", "gone", "new"),
    [
        ([("deny", "Mirror", OHM)], {"Mirror", "Reflection"}, set()),
        ([("deny", "Reflection", OHM)], {"Mirror", "Reflection"}, set()),
        ([("deny", "Reflection", OHM), ("confirm", "Mirror", OHM)], {"Reflection"}, set()),
        ([("confirm", "Resistor", OHM)], set(), {"Resistor"}),
        ([("confirm", OHM, "Mirror")], {"Mirror", "Reflection"}, set()),
        ([("drop", "Rabbits")], {"Rabbits"}, set()),
        ([("add", "=Atom"), ("confirm", "=atom", "Charge")], set(), {"=Atom"}),
        ([("rename", "Current", "Amps")], {"Current"}, {"Amps"}),
        ([("merge", "Flow", "Current")], set(), {"Énergie"}),
        ([("merge", "Charge", OHM)], {"Charge"}, set()),
    ],
)
def test_an_edit_changes_the_path_at_once_and_can_be_undone(client, changes, gone, new):
    saved = edit(client, *changes)
    steps = path(client)
    assert set(steps) == set(WHOLE_PATH) - gone | new
    for place, name in enumerate(steps):
        needs = client.get(f"{API}/item", params={"name": name}).json()["prerequisites"]
        assert {each["item"] for each in needs} <= set(steps[:place])
    assert client.delete(f"{API}/edits/{saved['id']}", headers=EDITOR).json() == {"was_published": False}
    assert path(client) == WHOLE_PATH


def test_a_confirmed_pair_outlasts_the_chain_that_implied_it(client):
    edit(client, ("deny", OHM, KIRCHHOFF))
    assert path(client, KIRCHHOFF) == ["Charge", "Rabbits", "Voltage", KIRCHHOFF]
    assert client.get(f"{API}/why?prerequisite=Voltage&dependent={KIRCHHOFF}").json()["relation"] == "direct"


def add_label(prerequisite, dependent, label, is_reviewed):
    return f"""
        insert into labels by name
        select collection, level, first.item as prerequisite, last.item as dependent, first.id as prerequisite_id,
            last.id as dependent_id, {label} as label, 'given' as origin, {is_reviewed} as is_reviewed
        from items as first inner join items as last using (collection, level)
        where first.item = '{prerequisite}' and last.item = '{dependent}'
    """


def certainties(client, target=OHM):
    return {step["item"]: step["certainty"] for step in client.get(f"{API}/path", params={"target": target}).json()}


@pytest.mark.parametrize("is_reviewed", [True, False])
def test_a_given_pair_that_predictions_imply_is_confirmed_and_outlasts_a_wrong_step(client, school, is_reviewed):
    publish(school, "r2", add_label("Reflection", OHM, 1, is_reviewed))
    assert certainties(client)["Reflection"] == "confirmed"
    edit(client, ("deny", "Mirror", OHM))
    steps = certainties(client)
    assert (steps["Reflection"], "Mirror" in steps) == ("confirmed", False)


@pytest.mark.parametrize("change", [("confirm", "Flow", "Mirror"), ("merge", "Flow", "Mirror")])
def test_an_edit_does_not_bring_back_a_step_that_an_earlier_run_saw_denied(client, school, change):
    publish(school, "r2", add_label("Énergie", OHM, 0, True))
    edit(client, change)
    assert "Énergie" not in path(client)
    edit(client, ("confirm", "Énergie", OHM))
    assert "Énergie" in path(client)


def test_verdicts_pass_on_with_a_merge(client):
    edit(client, ("deny", "Flow", OHM), ("merge", "Flow", "Mirror"))
    assert "Mirror" not in path(client)
    edit(client, ("confirm", "Rabbits", "Resistor"), ("merge", "Resistor", "Voltage"))
    assert certainties(client, "Voltage")["Rabbits"] == "confirmed"


def test_a_description_comes_with_a_rename(client):
    change = {"action": "rename", "item": "Current", "to": "Amps", "description": "Charge a second."}
    client.post(f"{API}/edits", json={"corrections": [change]}, headers=EDITOR)
    assert client.get(f"{API}/item?name=Amps").json()["summary"] == "Charge a second."


def test_old_names_and_ids_follow_a_rename_and_a_merge_and_a_pin_comes_first(client):
    edit(client, ("rename", "Current", "Amps"), ("merge", "Flow", "Amps"), ("pin", "Amps", "Batteries"))
    for name in ("Current", "flow", concept_id("Flow"), concept_id("Amperage")):
        item = client.get(f"{API}/item", params={"name": name}).json()
        assert (item["id"], item["item"], item["lessons"][0]["resource"]) == (concept_id("Current"), "Amps", "clip")


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        (("confirm", OHM, "Charge"), 409, f"Charge → Current → {OHM}"),
        (("deny", "Charge", OHM), 409, "contradicts what is confirmed"),
        (("rename", "Flow", "current"), 409, "Merge the two"),
        (("add", "V = IR"), 409, "already means"),
        (("rename", "Flow", " "), 400, "1 to 200"),
        (("merge", "Flow", "flow"), 400, "Both names"),
        (("drop", "Mirror", OHM), 400, "use confirm or deny"),
        (("drop", "Nothing"), 404, "no concept"),
        (("explode", "Flow"), 422, "action"),
    ],
)
def test_a_bad_edit_saves_none_of_its_corrections(client, school, change, status, words):
    assert words in edit(client, ("drop", "Rabbits"), change, status=status)["detail"]
    assert corrections.saved(school.collections / "school") == []


def test_an_edit_lasts_through_a_restart_and_releases_until_one_has_it(client, school):
    saved = edit(client, ("drop", "Rabbits"))
    assert "Rabbits" not in path(start(school))
    publish(school, "r2", "delete from edges where prerequisite = 'Mirror'")
    assert path(client) == ["Charge", "Current", "Voltage", OHM]
    assert [each["id"] for each in client.get(f"{API}/edits").json()] == [saved["id"]]

    file = f"{corrections.EDITS}/{saved['id']}.csv"
    publish(school, "r3", f"insert into corrections (collection, file) values ('school', '{file}')")
    assert client.get(f"{API}/edits").json() == []
    assert client.delete(f"{API}/edits/{saved['id']}", headers=EDITOR).json() == {"was_published": True}


def test_teachers_on_two_servers_at_once_lose_nothing(client, school):
    servers, names = [client, start(school)], [f"Idea {number}" for number in range(12)]

    def add(number):
        edit(servers[number % 2], ("add", names[number]), ("confirm", names[number], "Flow"))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, range(len(names))))
    assert set(path(start(school), "Flow")) == {*names, "Énergie", "Flow"}


def test_the_queue_does_not_ask_again(client):
    def asked():
        questions = client.get(f"{API}/questions", params={"target": OHM}).json()
        return {each["item"] for question in questions for each in question["candidates"] or [question]}

    assert {"Rabbits", "Resistor"} <= asked()
    edit(client, ("drop", "Rabbits"), ("deny", "Resistor", OHM))
    assert not {"Rabbits", "Resistor"} & asked()


def test_editing_needs_the_token_and_this_sites_own_page(client, school):
    reading = {"Authorization": f"Bearer {Access(TOKEN).read_token}"}
    assert client.post("/api/session", headers=EDITOR).json() == {"can_edit": True}
    assert client.cookies
    for headers, status in [
        ({}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        (reading, 401),
        (EDITOR | {"Origin": "http://127.0.0.1:9000"}, 403),
        (EDITOR | {"Sec-Fetch-Site": "cross-site"}, 403),
    ]:
        edit(client, ("drop", "Rabbits"), headers=headers, status=status)
    assert corrections.saved(school.collections / "school") == []
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_only_lessons_are_served_and_in_ranges(client, school):
    lesson = f"{API}/lessons/{client.get(f'{API}/path?target=Charge').json()[0]['resource_id']}"
    part = client.get(lesson, headers={"Range": "bytes=4-8"})
    assert (part.status_code, part.content, part.headers["Content-Type"]) == (206, b"bytes", "application/pdf")
    for other in ("concepts.csv", "..%2Fconcepts.csv", BOOK_9, "Part 1", concept_id("Charge")):
        assert client.get(f"{API}/lessons/{other}").status_code == 404
    (school.collections / "school" / BOOK_9).unlink()
    assert "moved or deleted" in client.get(lesson).json()["detail"]


def test_reviewers_reach_neither_the_api_nor_the_explorer_nor_an_export(client, school, prereq, tmp_path):
    edit(client, ("confirm", "Resistor", OHM), reviewer=SECRETS[0])
    pairs = [("Current", OHM), ("Flow", OHM), ("Voltage", KIRCHHOFF), ("Resistor", OHM)]
    routes = [f"why?prerequisite={first}&dependent={second}" for first, second in pairs]
    shown = [client.get(f"{API}/{route}").text for route in routes]
    assert all("A reviewer said" in text for text in shown)
    shown += [client.get(f"{API}/{route}").text for route in ("explorer", "edits", "questions")]
    shown.append(render_page(school.live_release() / "warehouse.duckdb"))
    for file in prereq("export", "--out", tmp_path / "out", at=school).splitlines():
        reader = "read_parquet" if file.endswith(".parquet") else "read_text"
        shown.append(str(duckdb.execute(f"from {reader}(?)", [file]).fetchall()))
    assert [secret for secret in SECRETS if secret in "".join(shown)] == []
