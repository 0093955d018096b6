"""`prereq serve` behind real nginx, whose bare `proxy_pass` makes every visitor look local."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from browsing import chromium, for_reading, needs_chromium, open_item, serving, steps, watched_page
from homes import free_port, wait_for
from made_school import OHM, make_school

NGINX = shutil.which("nginx")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(NGINX is None, reason="needs nginx")]

PATH, LESSON = "api/collections/school/path?target=Charge", "api/collections/school/lessons/clip"
CONFIG = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server}; }} }}
}}"""


@contextmanager
def proxied(folder, *options):
    """Yields the proxy's address, and the link for editing through it."""

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with serving(make_school(folder / "home").root, *options) as link:
        port, server = free_port(), link.partition("#")[0]
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, server=server))
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_for(is_listening, seconds=30, pause=0.05)
                yield (url := f"http://127.0.0.1:{port}/"), link.replace(server, url)
            finally:
                nginx.terminate()


def statuses(url):
    return [httpx.get(url + route, trust_env=False, timeout=60).status_code for route in (PATH, LESSON)]


@needs_chromium
def test_a_visitor_gets_nothing_and_the_printed_link_opens_paths_and_lessons(tmp_path):
    with proxied(tmp_path) as (url, link), chromium() as browser, watched_page(browser) as page:
        assert statuses(url) == [401, 401]
        page.goto(url)
        expect(page.locator("h1")).to_have_text("Sign in to see this graph")
        page.goto(for_reading(link))
        open_item(page, OHM)
        expect(steps(page).first).to_be_visible()
        assert page.request.get(url + LESSON).status == 200


@pytest.mark.parametrize(("options", "lesson"), [(["--public"], 401), (["--public", "--public-lessons"], 200)])
def test_the_owner_opens_paths_and_lessons_apart(tmp_path, options, lesson):
    with proxied(tmp_path, *options) as (url, _):
        assert statuses(url) == [200, lesson]
