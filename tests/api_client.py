"""Calls the API on the made school, as an app or the editor does."""

from fastapi.testclient import TestClient

from made_school import OHM
from prereq.serve.guide.guide import Guide
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

TOKEN = "a-token-for-the-tests"
EDITOR = {"Authorization": f"Bearer {TOKEN}"}
API = "/api/collections/school"


def start(home):
    """A client that may read."""
    access = Access(TOKEN)
    app = create_app(Guide(home.root), access)
    return TestClient(app, base_url="http://127.0.0.1:8000", cookies={access.cookie: access.read_token})


def path(client, target=OHM):
    return [step["item"] for step in client.get(f"{API}/path", params={"target": target}).json()]


def edit(client, *changes, status=201, headers=EDITOR, reviewer=""):
    rows = [dict(zip(("action", "item", "to"), change, strict=False)) for change in changes]
    response = client.post(f"{API}/edits", json={"corrections": rows, "reviewer": reviewer}, headers=headers)
    assert response.status_code == status, response.text
    return response.json()
