import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

from prereq.core.errors import UnavailableError, UserError
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import download, months, transfer, web
from prereq.steps import monthly

DUMP = gzip.compress(b"".join(b"A%d\tB\tlink\t10\n" % number for number in range(500)))
LAST = download.month_before(datetime.now(UTC))
BEFORE_LAST = download.month_before(datetime.strptime(LAST, "%Y-%m"))


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    """A server of dumps. Each entry of `script` answers one request, and after that it behaves."""
    site = SimpleNamespace(home=Home(tmp_path), body=DUMP, etag='"1"', script=[], asked=[], absent=set(), pauses=[])

    def answer(request):
        site.asked.append({"path": request.path, **request.headers})
        if site.script:
            site.script.pop(0)(request)
        elif request.path.split("/")[1] in site.absent:
            request.reply(404)
        elif request.headers["If-None-Match"] == site.etag:
            request.reply(304)
        elif request.headers["If-Range"] == site.etag:
            start, size = int(request.headers["Range"][6:-1]), len(site.body)
            headers = {"ETag": site.etag, "Content-Range": f"bytes {start}-{size - 1}/{size}"}
            request.reply(206 if start < size else 416, site.body[start:], headers)
        else:
            request.reply(200, site.body, {"ETag": site.etag})

    site.settings = ClickstreamSettings(base_url=serve(answer), download=["enwiki"])
    site.fetch = lambda month="2024-01": download.fetch(site.home, site.settings, "enwiki", month)
    site.months = lambda: [request["path"].split("/")[1] for request in site.asked]
    site.configure = lambda more="": site.home.settings_file.write_text(
        f'[clickstream]\ndownload = ["enwiki"]\nbase_url = "{site.settings.base_url}"\n{more}'
    )
    site.configure()
    monkeypatch.setattr(web, "time", SimpleNamespace(sleep=site.pauses.append))
    return site


def cut_off(size):
    return lambda request: request.reply(200, DUMP[:size], {"Content-Length": len(DUMP) + 1, "ETag": '"1"'})


def test_a_download_names_itself_and_lands_outside_sources(site):
    assert site.fetch().read_bytes() == DUMP
    assert site.asked[0]["path"] == "/2024-01/clickstream-enwiki-2024-01.tsv.gz"
    assert site.asked[0]["User-Agent"].startswith("prereq-platform/")
    assert months.dump_files(site.home) == [site.home.downloads / "clickstream-enwiki-2024-01.tsv.gz"]


@pytest.mark.parametrize("size", [300, len(DUMP)])
def test_a_broken_download_resumes(site, size):
    site.script = [cut_off(size)]
    assert site.fetch().read_bytes() == DUMP
    assert site.asked[1]["Range"] == f"bytes={size}-"


def test_a_file_that_changed_meanwhile_is_not_spliced(site):
    site.script, site.body, site.etag = [cut_off(300)], gzip.compress(b"X\tY\tlink\t10\n"), '"2"'
    assert site.fetch().read_bytes() == site.body


def test_a_rerun_replaces_the_file_only_with_a_newer_whole_one(site):
    file = site.fetch()
    written = file.stat().st_ino
    assert site.fetch().stat().st_ino == written

    for site.body in [b"<html>Error</html>", DUMP[:-5], b""]:
        site.etag = '"2"'
        with pytest.raises(UserError, match="not a whole gzip"):
            site.fetch()
        assert file.read_bytes() == DUMP

    site.body = gzip.compress(b"X\tY\tlink\t10\n")
    assert site.fetch().read_bytes() == site.body


def test_retry_after_is_honoured_in_seconds_and_as_a_date(site):
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    site.script = [lambda r: r.reply(429, b"", {"Retry-After": 7}), lambda r: r.reply(503, b"", {"Retry-After": soon})]
    assert site.fetch()
    assert site.pauses == [7, pytest.approx(170, abs=30)]


def test_a_long_pause_is_kept_without_holding_the_process(site):
    site.script = [lambda request: request.reply(429, b"", {"Retry-After": 3600})]
    assert not monthly.fetch(site.home, "enwiki", LAST, may_wait=True)
    with pytest.raises(UnavailableError, match="not to be tried again"):
        monthly.fetch(site.home, "enwiki", "2024-02", may_wait=True)
    assert (len(site.asked), site.pauses) == (1, [])


@pytest.mark.parametrize(("status", "requests"), [(403, 1), (500, web.ATTEMPTS)])
def test_only_passing_errors_are_retried(site, status, requests):
    site.script = [lambda request: request.reply(status)] * 10
    with pytest.raises(UserError, match=f"HTTP {status}"):
        site.fetch()
    assert len(site.asked) == requests


def test_an_oversized_file_is_refused(site, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_BYTES", 100)
    with pytest.raises(UserError, match="over 100 bytes"):
        site.fetch()


def test_at_most_two_connections_are_open(site):
    arrived, release = threading.Semaphore(0), threading.Event()
    site.script = [lambda request: (arrived.release(), release.wait(), request.reply(200, DUMP))] * 4
    with ThreadPoolExecutor(4) as pool:
        files = pool.map(site.fetch, ["2024-01", "2024-02", "2024-03", "2024-04"])
        seen = [arrived.acquire(timeout=seconds) for seconds in (30, 30, 1)]
        release.set()
    assert seen == [True, True, False]
    assert all(files)


def test_nothing_is_fetched_unless_opted_into(site):
    site.home.settings_file.write_text(f'[clickstream]\nbase_url = "{site.settings.base_url}"')
    monthly.download_missing(site.home)
    assert not site.asked


def test_a_run_fetches_what_is_missing_and_leaves_the_unpublished(site):
    settings, site.absent = site.settings.model_copy(update={"download_from": BEFORE_LAST}), {LAST}
    site.configure(f'download_from = "{BEFORE_LAST}"')
    for _ in range(2):
        monthly.download_missing(site.home)
    assert site.months() == [BEFORE_LAST, LAST, LAST]
    assert download.missing_months(site.home, settings) == [("enwiki", LAST)]


@pytest.mark.parametrize("tries", [1, web.ATTEMPTS], ids=["stored cut", "sent cut"])
def test_a_dump_that_is_cut_off_holds_up_no_later_month(site, tries):
    site.configure(f'download_from = "{BEFORE_LAST}"')
    script = [cut_off(300)] * tries if tries > 1 else [lambda request: request.reply(200, DUMP[:300])]
    site.script = list(script)
    fetched, faults = monthly.fetch_missing(site.home)
    assert (fetched, len(faults)) == ([LAST], 1)
    site.script = list(script)
    with pytest.raises(UserError) as raised:
        monthly.fetch(site.home, "enwiki", "2024-01", may_wait=False)
    assert not isinstance(raised.value, UnavailableError)  # so a backfill's task is not retried


def test_a_first_run_falls_back_on_the_month_before(site):
    site.absent = {LAST}
    for _ in range(2):
        monthly.download_missing(site.home)
    assert site.months() == [LAST, BEFORE_LAST, LAST]


def test_the_contact_is_sent_and_cannot_add_a_header(site):
    site.configure('contact = "ops@example.org"')
    monthly.download_missing(site.home)
    assert "(ops@example.org)" in site.asked[0]["User-Agent"]
    with pytest.raises(ValueError, match="contact"):
        ClickstreamSettings(contact="ops@example.org\n")


def test_a_wait_outlasts_an_outage_and_names_the_address(site, caplog):
    caplog.set_level("INFO", "prereq")
    site.script, site.absent = [lambda request: request.reply(503)] * web.ATTEMPTS, {LAST}
    assert [monthly.fetch(site.home, "enwiki", LAST, may_wait=True) for _ in range(2)] == [False, False]
    assert f"not published at {site.settings.base_url}/{LAST}/" in caplog.text
    site.absent = set()
    assert monthly.fetch(site.home, "enwiki", LAST, may_wait=True)


@pytest.mark.parametrize(("month", "may_wait"), [("2018-01", True), ("2016-01", True), (LAST, False)])
def test_a_month_long_past_or_in_a_backfill_is_not_waited_for(site, month, may_wait):
    site.absent = {month}
    with pytest.raises(UserError, match=month) as raised:
        monthly.fetch(site.home, "enwiki", month, may_wait)
    assert not isinstance(raised.value, UnavailableError)
