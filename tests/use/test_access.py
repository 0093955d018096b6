"""Who may read what over HTTP."""

import errno
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from made_school import make_school
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.serve.guide.guide import Guide
from prereq.serve.server.access import LARGEST_BODY, Access, home_token
from prereq.serve.server.app import create_app
from prereq.serve.server.lesson_files import lesson_response

TOKEN = "a-token-for-the-tests"
EDITOR = {"Authorization": f"Bearer {TOKEN}"}
API = "/api/collections/school"
PATHS = {"/", "/docs", "/openapi.json", "/api/collections", f"{API}/explorer", f"{API}/path?target=Charge"}
LESSON = f"{API}/lessons/clip"
ROUTES = {*PATHS, LESSON, f"{API}/edits", f"{API}/questions"}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))


def visitor(home, *opened):
    app = create_app(Guide(home.root), Access(TOKEN, *opened))
    return TestClient(app, base_url="http://127.0.0.1:8000", client=("127.0.0.1", 50000))


def open_routes(client, **options):
    return {route for route in ROUTES if client.get(route, **options).status_code != 401}


@pytest.mark.parametrize(("opened", "routes"), [((), set()), ((True,), PATHS), ((True, True), {*PATHS, LESSON})])
def test_with_no_token_only_what_the_owner_has_opened_is_served(school, opened, routes):
    client = visitor(school, *opened)
    assert open_routes(client) == routes
    assert "Current" not in client.get("/").text
    assert client.post(f"{API}/edits", json={}).status_code == 401


def test_a_header_a_cookie_or_a_link_carries_the_token(school):
    client = visitor(school)
    assert open_routes(client, headers=EDITOR) == ROUTES
    assert client.get(LESSON, params={"token": Access(TOKEN).read_token}).status_code == 200
    assert client.get(LESSON, params={"token": "wrong"}).status_code == 401
    assert client.post("/api/session", headers={"Authorization": "Bearer wrong"}).status_code == 401
    client.post("/api/session", headers=EDITOR | {"Origin": "http://a-proxy.example"})
    assert open_routes(client) == ROUTES
    client.delete("/api/session")
    assert open_routes(client) == set()


@pytest.mark.parametrize("body", [b" " * (LARGEST_BODY + 1), iter([b" " * LARGEST_BODY] * 2)], ids=["whole", "chunked"])
def test_a_huge_body_is_refused(school, body):
    response = visitor(school).post(f"{API}/edits", content=body, headers=EDITOR)
    assert (response.status_code, list(response.json())) == (413, ["detail"])


def test_the_token_is_kept_private_and_a_weak_one_is_refused(tmp_path):
    assert home_token(Home(tmp_path)) == home_token(Home(tmp_path))
    assert (tmp_path / ".serve-token").stat().st_mode & 0o077 == 0
    with pytest.raises(UserError, match="16 or more"):
        Access("secret")


def test_a_full_disk_or_an_empty_token_file_stops_no_later_start(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(UserError, match="No space left"):
        patch.setattr(Path, "write_text", full)
        home_token(Home(tmp_path))
    assert list(tmp_path.iterdir()) == []
    (tmp_path / ".serve-token").touch()
    assert len(home_token(Home(tmp_path))) >= 16


def test_recordings_play_and_a_web_page_runs_no_script():
    types = [lesson_response(Path(name)).media_type for name in ("a.m4a", "a.MKV", "a.opus")]
    assert types == ["audio/mp4", "video/x-matroska", "audio/ogg"]
    assert lesson_response(Path("book.html")).media_type == "application/octet-stream"
