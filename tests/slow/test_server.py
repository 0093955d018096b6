"""`prereq up`, as an operator meets it."""

import gzip
import shutil
import stat
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from homes import NEVER, contents, prereq, query, wait_for, write
from servers import airflow

pytestmark = pytest.mark.slow


def test_a_run_triggered_in_the_browser(night, home):
    with airflow(home) as server, sync_playwright() as playwright:
        family = {member.pid for member in psutil.Process(server.process.pid).children(recursive=True)}
        listening = {c.laddr.ip for c in psutil.net_connections() if c.pid in family and c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        assert {httpx.get(server.url + page, timeout=120).status_code for page in ["/api/v2/dags", "/explorer/"]} == {
            401
        }
        assert {stat.S_IMODE(file.stat().st_mode) for file in home.glob("airflow/*.json")} == {0o600}

        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}/dags/prereq_nightly")
        for field, value in server.login.items():
            page.fill(f"input[name={field}]", value)
        page.click("button[type=submit]")
        page.get_by_role("button", name="Trigger").first.click()
        page.get_by_role("dialog").get_by_role("button", name="Trigger").click()
        page.wait_for_url("**/runs/**")
        address = page.url
        page.goto("about:blank")  # its polling would take a core from the run
        runs = server.settle(lambda runs: any(run["run_type"] == "manual" for run in runs))
        assert {run["state"] for run in runs} == {"success"}
        page.goto(address)
        expect(page.get_by_text("Success").first).to_be_visible(timeout=120_000)
        page.get_by_role("link", name="Explorer").click()
        expect(page.frame_locator("iframe").locator("#search")).to_be_visible(timeout=120_000)
    assert contents(home) == night.after


@pytest.fixture
def dumps(tmp_path):
    for month in ["2023-01", "2023-02", "2023-03", "2023-04"]:
        (tmp_path / month).mkdir()
        rows = gzip.compress(b"Acceleration\tVelocity\tlink\t50\n")
        (tmp_path / month / f"clickstream-enwiki-{month}.tsv.gz").write_bytes(rows)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_backfill_during_the_nightly_run(home, dumps):
    downloads = f'[clickstream]\ndownload = ["enwiki"]\nbase_url = "{dumps}"\n'
    write(home / "prereq.toml", f'{NEVER}models = ["rules"]\n{downloads}')
    with airflow(home) as server:
        server.trigger()
        wait_for(
            lambda: ("survey", "success") in [(task["task_id"], task["state"]) for task in server.tasks()], pause=2
        )
        months = {"dag_id": "prereq_clickstream", "from_date": "2023-01-01T00:00Z", "to_date": "2023-03-01T00:00Z"}
        server.api.post("/backfills", json=months).raise_for_status()
        runs = server.settle(lambda runs: any(run["run_type"] == "asset_triggered" for run in runs))
    assert [(run["run_type"], run["state"]) for run in runs] == [
        ("manual", "success"),
        ("asset_triggered", "success"),
    ]
    loaded = query(home, "select distinct month from clickstream where month like '2023%' order by month")
    assert loaded == [("2023-01",), ("2023-02",), ("2023-03",)]

    tables = contents(home)
    for made in ["cache", "releases"]:
        shutil.rmtree(home / made)
    prereq(home, "run")
    assert contents(home) == tables
