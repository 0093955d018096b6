from fastapi.testclient import TestClient

from made_release import make_release
from prereq.serve.guide.guide import Guide
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

TOKEN = "a-token-for-the-tests"
ATTACK = "<script>alert(1)</script>"


def test_a_section_is_shown_as_text_and_only_to_who_may_read_lessons(tmp_path):
    row = {"collection": "one", "resource": "Speed", "kind": "section", "file": "textbooks/a.html"}
    home = make_release(
        tmp_path, {"resources": [row | {"title": ATTACK, "book_title": ATTACK, "text": f"One.\n{ATTACK}"}]}
    )
    client = TestClient(create_app(Guide(home.root), Access(TOKEN, has_public_paths=True)))
    address = "/api/collections/one/lessons/Speed"
    assert client.get(address).status_code == 401
    page = client.get(address, headers={"Authorization": f"Bearer {TOKEN}"})
    assert '<p dir="auto">One.</p>' in page.text
    assert ("<script" in page.text, page.text.count("&lt;script&gt;")) == (False, 5)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
