import gzip
import shutil
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest

from homes import write
from made_release import publish_empty
from prereq.core import bundled, code, sandbox
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.sources import describe
from prereq.health import status
from prereq.ingest.clickstream import download, dump, months
from prereq.steps import dumps, monthly

OWN = "sources/clickstream/clickstream-enwiki-2024-01.tsv.gz"
DOWNLOADED = "downloads/clickstream-enwiki-2024-01.tsv.gz"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def put(home, path, n):
    (home.root / path).parent.mkdir(parents=True, exist_ok=True)
    (home.root / path).write_bytes(gzip.compress(f"A\tB\tlink\t{n}\n".encode()))


def choose(home, previous=()):
    return dumps.partitions(home, describe(home, months.dump_files(home)), previous)


def counts(home, partitions):
    return [pq.read_table(part.folder(home) / "part-0000.parquet")["n"][0].as_py() for part in partitions]


def test_a_home_without_dumps_has_no_partitions(home):
    assert choose(home) == ([], {})


def test_a_month_is_replaced_kept_while_broken_and_removed_with_its_file(home):
    put(home, OWN, 10)
    first, _ = choose(home)
    put(home, OWN, 20)
    second, _ = choose(home, first)
    assert counts(home, first + second) == [10, 20]

    (home.root / OWN).write_bytes(b"<html>")
    kept, rejected = choose(home, second)
    assert (kept, list(rejected)) == (second, [OWN])

    (home.root / OWN).unlink()
    assert choose(home, kept) == ([], {})


def test_a_plain_dump_with_no_last_line_break_is_loaded_with_a_lasting_doubt(home):
    write(home.root / OWN.removesuffix(".gz"), "A\tB\tlink\t75")
    (month,), rejected = choose(home)
    assert (counts(home, [month]), rejected) == ([75], {})
    publish_empty(home, month)
    assert any("may have been cut short" in finding.text for finding in status.examine(home, max_hours=1))


def test_the_users_file_outranks_a_download(home):
    put(home, DOWNLOADED, 10)
    put(home, OWN, 20)
    chosen, rejected = choose(home)
    assert (counts(home, chosen), rejected) == ([20], {})

    (home.root / OWN).write_bytes(b"")
    assert counts(home, choose(home, chosen)[0]) == [20]
    assert counts(home, choose(home)[0]) == [10]


def test_a_second_file_of_a_month_and_a_stray_file_get_reasons(home):
    for path in [OWN, "sources/clickstream/2024_01_en_clickstream.tsv.gz", "sources/clickstream/notes.txt"]:
        put(home, path, 10)
    chosen, rejected = choose(home)
    assert len(chosen) == 1
    assert "same wiki and month" in rejected[OWN]
    assert "name" in rejected["sources/clickstream/notes.txt"]


def test_a_new_month_does_not_parse_the_others(home, monkeypatch):
    put(home, OWN, 10)
    (january,), _ = choose(home)
    (january.folder(home) / "counts.json").unlink()
    put(home, OWN.replace("-01", "-02"), 20)
    assert counts(home, choose(home)[0]) == [10, 20]
    assert not (january.folder(home) / "counts.json").exists()


def test_a_decoder_that_was_stopped_is_not_remembered(home, monkeypatch):
    put(home, OWN, 10)
    with monkeypatch.context() as patch:
        patch.setattr(dump, "LIMITS", sandbox.Limits(memory=1))
        with pytest.raises((ChildProcessError, OSError, RuntimeError)):
            choose(home)
    assert counts(home, choose(home)[0]) == [10]


def test_the_suite_is_in_the_key_and_can_reject(home, tmp_path, monkeypatch, request):
    put(home, OWN, 10)
    assert choose(home)[0]
    monkeypatch.setattr(bundled, "EXPECTATIONS", shutil.copytree(bundled.EXPECTATIONS, tmp_path / "suites"))
    monkeypatch.setattr(code, "USER_CACHE", tmp_path)
    code.code_digest.cache_clear()
    request.addfinalizer(code.code_digest.cache_clear)
    suite = bundled.EXPECTATIONS / "dumps.py"
    suite.write_text(suite.read_text().replace("min_value=1", "min_value=11"))
    assert "Every count is positive" in choose(home)[1][OWN]


def test_a_monthly_run_loads_only_its_month_and_raises_the_flag_once(home):
    put(home, OWN, 10)
    put(home, OWN.replace("-01", "-02"), 20)
    assert monthly.summary(home, "2024-01") == "2024-01: enwiki not loaded"
    assert monthly.load(home, "enwiki", monthly.month_of(datetime(2024, 1, 1, tzinfo=UTC))) == 1
    assert monthly.summary(home, "2024-01") == "2024-01: enwiki 1 rows"
    assert len(list((home.cache / "dumps").iterdir())) == 1
    assert [monthly.consume_loaded_flag(home), monthly.consume_loaded_flag(home)] == [True, False]


def test_a_month_that_was_asked_for_and_not_loaded_fails(home):
    with pytest.raises(UserError, match="downloads are off"):
        monthly.require_wikis(home, "2024-01")
    put(home, OWN, "many")
    with pytest.raises(UserError, match="has no rows"):
        monthly.load(home, *monthly.require_wikis(home, "2024-01"), "2024-01")
    assert not monthly.consume_loaded_flag(home)


def test_a_run_by_hand_takes_the_last_whole_month():
    now = datetime.now(UTC)
    assert monthly.month_of(now) == monthly.month_of(None) == download.month_before(now)
    assert download.month_before(datetime(2024, 1, 31)) == "2023-12"
