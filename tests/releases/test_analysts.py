"""What analysts do with `warehouse.duckdb`."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

from homes import live, query
from made_release import publish_empty
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.publish.releases import analysts, switch

_CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1])
for statement in sys.stdin:
    print(connection.execute(statement).fetchall(), flush=True)
connection.close()
"""


@contextmanager
def analyst(home):
    """In another process, as a file's locks are a process's."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _CLIENT, home.warehouse], **pipes) as client:

        def execute(statement):
            print(statement, file=client.stdin, flush=True)
            assert client.stdout.readline()

        execute("select 1")
        yield execute


def notes_in(file):
    with duckdb.connect(file, read_only=True) as connection:
        return connection.execute("from notes").fetchall()


@pytest.fixture
def home(tmp_path):
    publish_empty(Home(tmp_path))
    return Home(tmp_path)


@pytest.mark.parametrize("has_links", [True, False])
def test_an_analysts_table_outlives_the_next_release(tmp_path, monkeypatch, caplog, has_links):
    def refuse(*_):
        raise OSError("no links on this share")

    if not has_links:
        monkeypatch.setattr(Path, "symlink_to", refuse)
    publish_empty(home := Home(tmp_path))
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("create table notes as select 'mine'")
    newest = publish_empty(home)
    (kept,) = analysts.edited_copies(home)
    assert notes_in(kept) == [("mine",)] and str(kept) in caplog.text
    assert live(home.root) == newest and not analysts.is_edited(home)


def test_an_edit_is_seen_after_a_checkpoint_and_reading_is_none(home):
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("from edges; checkpoint")
    assert not analysts.is_edited(home)
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("update release set id = 'edited'; checkpoint")
    assert analysts.is_edited(home)
    switch.repair(home)
    assert live(home.root) == home.live_release().name and len(analysts.edited_copies(home)) == 1


def test_a_write_through_an_old_connection_is_kept_and_reaches_no_new_release(home):
    with analyst(home) as execute:
        newest = [publish_empty(home) for _ in range(3)][-1]
        execute("delete from release; create table notes as select 'late'")
        switch.repair(home)
        assert live(home.root) == newest and not analysts.is_edited(home)
        execute("insert into notes values ('later')")
    switch.repair(home)
    (kept,) = analysts.edited_copies(home)
    assert kept.is_relative_to(home.root / "edited") and notes_in(kept) == [("late",), ("later",)]
    assert len(list(home.warehouse_copies.glob("*/*.duckdb"))) == 2


def test_the_clickstream_view_follows_a_home_that_is_mounted_elsewhere(tmp_path):
    home, month = Home(tmp_path / "data"), Partition("enwiki", "2024-01", "key", "a.tsv")
    month.folder(home).mkdir(parents=True)
    rows = duckdb.sql("select 'A' as prev, 'B' as curr, 'link' as type, 12::bigint as n")
    rows.write_parquet(str(month.folder(home) / "0.parquet"))
    publish_empty(home, month)
    expected = [("enwiki", "2024-01", "A", "B", "link", 12)]
    shutil.copyfile(home.warehouse, tmp_path / "warehouse.duckdb")
    assert query(tmp_path, "from clickstream") == expected
    moved = Home(home.root.rename(tmp_path / "the host's [home]*"))
    assert query(moved.root, "from clickstream") == query(moved.live_release(), "from clickstream") == expected
