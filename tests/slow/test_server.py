"""`prereq up`, as an operator meets it in a browser. The tests share one server, and run in this order."""

import gzip
import shutil
import stat
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import httpx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from homes import NEVER, query, wait_for, write
from prereq.ingest.clickstream.download import month_before
from servers import MONTHLY, NIGHTLY, airflow, mailbox

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

SHEET = "sources/collections/{}/concept_labels.csv"
LABELS = "prerequisite,dependent,label\nVelocity,Acceleration,{}\n"
SETTINGS = f"""{NEVER}models = ["rules"]
[[notify]]
notifier = "airflow.providers.smtp.notifications.smtp.SmtpNotifier"
[notify.options]
from_email = "prereq@example.org"
to = "oncall@example.org"
subject = "{{{{ ti.task_id }}}}"
html_content = "{{{{ exception | e }}}}"
"""
LAST = month_before(datetime.now(UTC))
PAGES = ["/explorer/", "/reports/runs", "/reports/quality/", "/reports/quality/ingest/index.html", "/reports/dbt"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write(home / "prereq.toml", SETTINGS)
    write(home / SHEET.format("physics"), LABELS.format("yes"))
    write(home / SHEET.format("motion"), LABELS.format("perhaps"))
    with mailbox() as (mail, connection), pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIRFLOW_CONN_SMTP_DEFAULT", connection)
        with airflow(home) as server:
            server.mail = mail
            yield server


@contextmanager
def browsing(server, path, zone="UTC"):
    """Logged in, and only for as long as it takes, since the UI's polling takes a core from the tasks."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), ignore_default_args=["--disable-back-forward-cache"]
        )
        page = browser.new_page(timezone_id=zone, viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(120_000)
        page.goto(server.url + path)
        for field, value in server.login.items():
            page.fill(f"input[name={field}]", value)
        page.click("button[type=submit]")
        yield page


def open_page(page, name):
    page.get_by_role("link", name=name).click()
    return page.frame_locator("iframe")


def clear(server, page):
    """The task that the page shows, with the form's defaults."""
    page.get_by_role("button", name="to clear").click()
    expect(page.get_by_role("dialog")).to_contain_text("publish_release")
    page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    wait_for(lambda: server.runs()[-1]["state"] != "failed")


def test_it_listens_on_loopback_and_asks_for_a_login(server):
    family = {member.pid for member in psutil.Process(server.process.pid).children(recursive=True)}
    listening = {c.laddr.ip for c in psutil.net_connections() if c.pid in family and c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}
    assert {httpx.get(server.url + page, timeout=120).status_code for page in ["/api/v2/dags", *PAGES]} == {401}
    assert {stat.S_IMODE(file.stat().st_mode) for file in server.home.glob("airflow/*.json")} == {0o600}
    # Nobody asked for a month, so the first scheduled one does not fail.
    assert [run["state"] for run in server.settle(dag=MONTHLY)] == ["success"]


def test_a_broken_sheet_is_red_mailed_and_stops_no_other(server):
    with browsing(server, f"/dags/{NIGHTLY}") as page:
        page.get_by_role("button", name="Trigger").first.click()
        page.get_by_role("dialog").get_by_role("button", name="Trigger").click()
        page.wait_for_url("**/runs/**")
    assert [run["state"] for run in server.settle()] == ["failed"]
    assert query(server.home, "select collection from edges") == [("physics",)]

    cause = 'motion: concept_labels.csv: row 2: "perhaps"'
    (red,) = server.tasks(state="failed")
    assert (red["task_id"], red["rendered_map_index"], red["try_number"]) == ("ingest.read_collection", "motion", 1)
    lines = [line["event"] for line in server.log(red) if not line["event"].startswith("::")]
    assert cause in lines[-1]
    (message,) = server.mail
    assert message["subject"] == red["task_id"]
    assert "motion: concept_labels.csv: row 2" in message.get_body().get_content()
    for task in server.tasks(task_id="marts.build_marts") + server.tasks(task_id="check.check_ingest"):
        ours, others = [], []
        for line in server.log(task):
            (ours if line.get("logger", "").startswith("prereq") else others).append(line)
        assert ours and {line.get("logger", "task") for line in others} == {"task"}


def test_it_is_found_mended_and_cleared(server):
    with browsing(server, "/") as page:
        report = open_page(page, "Last night")
        expect(report.get_by_role("row", name="motion")).to_contain_text("concept_labels.csv: row 2")
        expect(report.get_by_role("row", name="physics")).to_contain_text("rebuilt")
        page.goto(f"{server.url}/dags/{NIGHTLY}/runs/{server.runs()[0]['dag_run_id']}?task_state=failed")
        page.get_by_role("table").get_by_role("link", name="read_collection").first.click()
        expect(page.get_by_text("ERROR - motion: concept_labels.csv: row 2")).to_be_visible()

        write(server.home / SHEET.format("motion"), LABELS.format("yes"))
        expect(page.get_by_text("then clear ingest.read_collection with Downstream on")).to_be_visible()
        clear(server, page)
    assert [run["state"] for run in server.settle()] == ["success"]
    assert query(server.home, "select collection from edges order by all") == [("motion",), ("physics",)]


def test_the_pages_fetch_nothing_and_are_gone_after_signing_out(server):
    with browsing(server, "/") as page:
        asked = []
        page.on("requestfinished", lambda request: asked.append(request.url))
        frame = open_page(page, "Quality")
        frame.get_by_role("row", name="marts").get_by_role("link", name="2 runs").click()
        frame.get_by_role("row", name="physics").get_by_role("link").first.click()
        expect(frame.get_by_role("row", name="There is no cycle")).to_contain_text("passed")
        expect(open_page(page, "dbt docs").locator("span:text-is('prereq'):visible").first).to_be_visible()
        expect(open_page(page, "Explorer").locator("#search")).to_be_visible()
        assert all(url.startswith((server.url, "data:", "blob:")) for url in asked)

        page.get_by_role("button", name="User").click()
        page.get_by_role("menuitem", name="Logout").click()
        page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
        page.wait_for_url("**/login**")
        page.evaluate("history.back()")
        page.wait_for_timeout(5000)
        assert not any(frame.locator("#search").count() for frame in page.frames)

    with browsing(server, "/") as page:
        page.get_by_role("link", name="Explorer").wait_for()
        page.goto(f"{server.url}/explorer/")
        page.goto(f"{server.url}/api/v2/auth/logout")
        page.evaluate("history.back()")
        expect(page.get_by_text("Not authenticated")).to_be_visible()
    assert server.api.get(f"{server.url}/reports/quality/%2e%2e/prereq.toml").status_code == 404


def test_what_the_gate_held_back_goes_live_by_clearing_the_task_that_its_log_names(server):
    sheet = server.home / SHEET.format("physics")
    write(sheet, "prerequisite,dependent,label\n")
    server.trigger()
    run = server.settle(lambda runs: len(runs) == 2)[-1]
    (red,) = server.tasks(state="failed")
    assert red["task_id"] == "publish.gate"
    write(sheet, LABELS.format("yes") + "Mass,Force,yes\n")
    with browsing(server, f"/dags/{NIGHTLY}/runs/{run['dag_run_id']}/tasks/publish.gate") as page:
        expect(page.get_by_text("then clear ingest.any_new_files with Downstream on")).to_be_visible()
        page.goto(page.url.partition("/tasks/")[0] + "/tasks/ingest.any_new_files")
        clear(server, page)
    assert [run["state"] for run in server.settle()] == ["success"] * 2
    assert query(server.home, "select collection from edges where prerequisite = 'Mass'") == [("physics",)]
    assert not any("training" in line["event"] for line in server.log(server.tasks(task_id="publish.gate")[-1]))


def test_a_run_that_fails_at_the_survey_has_one_red_task_and_is_in_last_night(server):
    before = len(server.runs())
    write(server.home / "prereq.toml", f"sed = 1\n{SETTINGS}")
    server.trigger()
    run = server.settle(lambda runs: len(runs) > before)[-1]
    write(server.home / "prereq.toml", SETTINGS)
    assert (run["state"], [task["task_id"] for task in server.tasks(state="failed")]) == ("failed", ["survey"])
    with browsing(server, "/", "Asia/Tokyo") as page:
        report = open_page(page, "Last night")
        started = datetime.fromisoformat(run["start_date"]).astimezone(ZoneInfo("Asia/Tokyo"))
        expect(report.locator("h2").first).to_contain_text(f"{started:%H:%M} GMT+9")
        expect(report.locator("p").first).to_contain_text("Did you mean seed?")
        expect(report.locator("p").nth(1)).to_contain_text(f"{round(run['duration']) % 60} s.")
        report.get_by_role("link", name="Open the run").first.click()
        page.wait_for_url(lambda url: unquote(url).endswith(f"/dags/{NIGHTLY}/runs/{run['dag_run_id']}"))


@pytest.fixture
def dumps(tmp_path):
    for rows, month in enumerate(
        ["2022-12", "2023-01", "2023-03", "2023-04", "2023-05", "2023-06", "2023-07", LAST], 1
    ):
        (tmp_path / month).mkdir()
        text = b"".join(b"Acceleration\tA%d\tlink\t50\n" % row for row in range(rows))
        (tmp_path / month / f"clickstream-enwiki-{month}.tsv.gz").write_bytes(
            gzip.compress(text)[: 20 if month == "2023-04" else None]
        )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def backfill(server, zone, *days):
    """With the form's defaults. Gives the state and the note of each new run."""
    before = len(server.runs(MONTHLY))
    with browsing(server, f"/dags/{MONTHLY}", zone) as page:
        page.get_by_role("button", name="Trigger").first.click()
        page.get_by_role("dialog").get_by_text("Backfill", exact=True).click()
        for place, day in enumerate(days):
            page.get_by_test_id("datetime-input").nth(place).click()
            page.get_by_placeholder("YYYY/MM/DD").last.fill(day)
            page.get_by_text("Date Range").click()
        expect(page.get_by_text("will be triggered")).to_be_visible()
        page.get_by_role("button", name="Run Backfill").click()
        wait_for(lambda: len(server.runs(MONTHLY)) > before)
    runs = server.settle(dag=MONTHLY)[before:]
    wait_for(lambda: all(b["completed_at"] for b in server.api.get(f"/backfills?dag_id={MONTHLY}").json()["backfills"]))
    return [(run["dag_run_id"][:17], run["state"], run["note"]) for run in runs]


def test_backfills_from_the_west_and_the_east_with_a_month_missing_and_one_cut_off(server, dumps):
    write(server.home / SHEET.format("motion"), LABELS.format("yes"))
    before = len(server.runs())
    write(server.home / "prereq.toml", f'{SETTINGS}[clickstream]\ndownload = ["enwiki"]\nbase_url = "{dumps}"\n')
    assert backfill(server, "America/New_York", "2023/01/01", "2023/03/31") == [
        ("backfill__2023-01", "success", "2023-01: enwiki 2 rows"),
        ("backfill__2023-02", "failed", "2023-02: enwiki not loaded"),
        ("backfill__2023-03", "success", "2023-03: enwiki 3 rows"),
    ]
    # The graph is being rebuilt meanwhile.
    assert backfill(server, "Asia/Tokyo", "2023/04/01", "2023/06/01") == [
        ("backfill__2023-04", "failed", "2023-04: enwiki not loaded"),
        ("backfill__2023-05", "success", "2023-05: enwiki 5 rows"),
        ("backfill__2023-06", "success", "2023-06: enwiki 6 rows"),
    ]
    red = sorted((task["rendered_map_index"], task["try_number"]) for task in server.tasks(MONTHLY, state="failed"))
    assert red == [("enwiki 2023-02", 1), ("enwiki 2023-04", 1)]
    assert "enwiki 2023-02 is not published" in server.mail[-2].get_body().get_content()

    runs = server.settle(lambda runs: len(runs) >= before + 2)
    assert [(run["run_type"], run["state"]) for run in runs[before:]] == [("asset_triggered", "success")] * 2
    loaded = query(server.home, "select month, count(*) from clickstream group by month order by month")
    assert loaded == [("2023-01", 2), ("2023-03", 3), ("2023-05", 5), ("2023-06", 6)]


def test_a_backfill_loads_the_month_whose_scheduled_run_came_before_downloads_were_on(server, dumps):
    write(server.home / "prereq.toml", f'{SETTINGS}[clickstream]\ndownload = ["enwiki"]\nbase_url = "{dumps}"\n')
    days = [f"{LAST.replace('-', '/')}/{day}" for day in ("01", "28")]
    assert backfill(server, "UTC", *days) == [(f"backfill__{LAST}", "success", f"{LAST}: enwiki 8 rows")]


def single_run(server, page, day, month=None):
    before = len(server.runs(MONTHLY))
    page.goto(f"{server.url}/dags/{MONTHLY}")
    page.get_by_role("button", name="Trigger").first.click()
    form = page.get_by_role("dialog").first
    form.get_by_test_id("datetime-input").first.click()
    page.get_by_placeholder("YYYY/MM/DD").last.fill(day)
    page.get_by_placeholder("HH:mm").last.fill("19:30" if month else "18:30")
    form.get_by_text("Logical Date").first.click()
    if month:
        form.locator("#element_month").fill(month)
        form.locator("#element_month").blur()
    form.get_by_role("button", name="Trigger").last.click()
    page.wait_for_url("**/runs/**")
    page.goto("about:blank")
    return server.settle(lambda runs: len(runs) > before, MONTHLY)[-1]


def test_a_single_run_on_a_months_last_evening_never_loads_the_next_month(server, dumps):
    write(server.home / "prereq.toml", f'{SETTINGS}[clickstream]\ndownload = ["enwiki"]\nbase_url = "{dumps}"\n')
    with browsing(server, "/", "America/Los_Angeles") as page:
        page.get_by_role("link", name="Explorer").wait_for()
        assert single_run(server, page, "2023/06/30")["state"] == "failed"
        assert "2023-06 or 2023-07" in server.mail[-1].get_body().get_content()
        run = single_run(server, page, "2023/06/30", month="2023-06")
    assert (run["state"], run["note"]) == ("success", "2023-06: enwiki 6 rows")
    assert not list(server.home.glob("downloads/*2023-07*"))
