import duckdb

from api_client import API, EDITOR, TOKEN, edit
from made_school import BOOK_9, KIRCHHOFF, OHM, SECRETS, concept_id
from prereq.serve.explorer.page import render_page
from prereq.serve.server.access import Access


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
    assert not list(school.collections.glob("school/reviews/edits/*"))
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
    shown += [client.get(f"{API}/{route}").text for route in ("explorer", "edits", "history", f"needs?name={OHM}")]
    shown.append(render_page(school.live_release()))
    tables = [f"--format={form}" for form in ("csv", "parquet", "graphml", "case")]  # hand-outs have their own test
    for file in prereq("export", *tables, "--out", tmp_path / "out", at=school).splitlines():
        reader = "read_parquet" if file.endswith(".parquet") else "read_text"
        shown.append(str(duckdb.execute(f"from {reader}(?)", [file]).fetchall()))
    assert [secret for secret in SECRETS if secret in "".join(shown)] == []
