"""A teacher asks a language model by copy and paste, in a real browser."""

import httpx
import pytest
from playwright.sync_api import expect

from browsing import chromium, for_reading, needs_chromium, saved, serving, watched_page
from homes import night, query, write
from made_course import asked_about, right, teacher

pytestmark = [pytest.mark.slow, needs_chromium]


def test_a_cut_reply_and_its_rest_become_the_graph(tmp_path):
    rows = "".join(f"Idea {n},A notion\n" for n in range(20))
    write(tmp_path / "sources/collections/ideas/concepts.csv", f"concept,description\n{rows}")
    night(tmp_path)
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    with serving(tmp_path) as link, chromium() as browser, watched_page(browser, **clipboard) as page:
        url, _, reading_token = for_reading(link).partition("#token=")
        headers = {"Authorization": f"Bearer {reading_token}"}
        assert (
            httpx.post(f"{url}api/collections/ideas/chat", json={}, headers=headers, trust_env=False).status_code == 401
        )

        def copy():
            page.get_by_role("button", name="Copy the message").click()
            saved(page, "Copied")
            return page.evaluate("navigator.clipboard.readText()")

        def paste(reply):
            page.get_by_label("Paste its reply here").fill(reply)
            page.get_by_role("button", name="Keep the reply").click()

        page.goto(link)
        page.get_by_role("link", name="Ask a model").click()
        message = copy()
        page.get_by_label("Paste its reply here").press_sequentially("and/or")
        page.get_by_role("button", name="Keep the reply").click()
        expect(page.get_by_role("alert")).to_contain_text("Copy the model's whole reply")
        expect(page.get_by_label("Paste its reply here")).to_have_value("and/or")
        paste(teacher(message).partition(" idea 6")[0])
        expect(page.locator(".chat")).to_contain_text("Kept 12 concepts. 1 message to go.")
        message = copy()
        assert asked_about(message) == list(range(12, 20))
        paste(f"Of course!\n{teacher(message)}")
        expect(page.locator(".chat")).to_contain_text("Nothing is left to ask. Paths change at the next run")
    night(tmp_path)
    edges = query(tmp_path, "select prerequisite, dependent from edges")
    assert set(edges) == {(need, name) for name, needs in right(20).items() for need in needs}
