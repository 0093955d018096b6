import runpy
import sqlite3
from contextlib import closing, suppress

from sqlalchemy import Engine, create_engine, event, text

from prereq.core import bundled


def test_a_write_after_a_read_survives_another_writer_in_between(tmp_path):
    listener = runpy.run_path(bundled.PLUGINS / "sqlite_savepoints.py")["lock_first"]
    try:
        with closing(sqlite3.connect(tmp_path / "db", timeout=0, isolation_level=None)) as scheduler:
            scheduler.executescript("pragma journal_mode = wal; create table runs (kind)")
            with create_engine(f"sqlite:///{tmp_path / 'db'}").begin() as api, api.begin_nested():
                api.execute(text("select * from runs")).all()
                with suppress(sqlite3.OperationalError):  # a real scheduler waits
                    scheduler.execute("insert into runs values ('nightly')")
                api.execute(text("insert into runs values ('backfill')"))
            assert scheduler.execute("select * from runs").fetchall() == [("backfill",)]
    finally:
        event.remove(Engine, "savepoint", listener)
