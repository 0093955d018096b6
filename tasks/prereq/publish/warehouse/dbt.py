"""Runs the dbt project over folders of Parquet, in a private database."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from prereq.core import bundled
from prereq.core.cache import fingerprint
from prereq.core.files import atomic, scratch
from prereq.core.home import USER_CACHE
from prereq.core.lake_views import create_views
from prereq.core.settings.root import Settings

# What training reads. The second pass builds every mart.
DERIVED = ("labels", "containment", "item_folds", "click_features", "concept_articles")

# dbt is short-lived, and would spend a quarter of its time collecting garbage.
_DBT = "import gc; gc.disable(); from dbt.cli.main import cli; cli()"
_OPTIONS = ("--quiet", "--no-use-colors", "--no-write-json", "--no-populate-cache")


class DbtError(Exception):
    pass


@contextmanager
def build(
    folders: Iterable[Path],
    models: Sequence[str],
    settings: Settings,
    workspace: Path,
    command: str = "run",
    built: Sequence[Path] = (),
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Build `models` and what they need from the Parquet in `folders`, and yield the database that holds them.

    The folders in `built` hold the tables of an earlier pass, which are not built again.
    """
    with scratch(workspace) as work:
        database = work / "build.duckdb"
        with duckdb.connect(database) as connection:
            create_views(connection, folders, "lake")
            create_views(connection, built)
        selection = ["--select", *(f"+{model}" for model in models)]
        if done := sorted({file.stem for folder in built for file in folder.glob("*.parquet")}):
            selection += ["--exclude", *done]
        variables = {"seed": settings.seed, "reach": settings.labels.reach, **settings.labels.model_dump()}
        _invoke([command, *selection, "--vars", json.dumps(variables)], work)
        with duckdb.connect(database) as connection:
            yield connection


def tables_in(connection: duckdb.DuckDBPyConnection) -> list[str]:
    return [name for (name,) in connection.execute("select table_name from duckdb_tables()").fetchall()]


def export(connection: duckdb.DuckDBPyConnection, tables: Iterable[str], collection: str, out: Path) -> None:
    for table in tables:
        rows = connection.sql(f"from {table} where collection = ? order by all", params=[collection])
        rows.write_parquet(str(out / f"{table}.parquet"), compression="zstd")


def _invoke(arguments: list[str], work: Path) -> None:
    """A subprocess, because dbt's Python runner keeps the database locked."""
    # dbt checks this saved parse against the project's files, and skips a third of its work when it holds.
    saved = USER_CACHE / "dbt" / fingerprint(str(bundled.DBT), arguments[-1])
    parse = work / "partial_parse.msgpack"
    if saved.exists():
        shutil.copyfile(saved, parse)
    done = subprocess.run(
        [sys.executable, "-P", "-c", _DBT, *arguments, *_OPTIONS],
        cwd=work,
        env=os.environ
        | {
            "DBT_PROJECT_DIR": str(bundled.DBT),
            "DBT_PROFILES_DIR": str(bundled.DBT),
            "DBT_TARGET_PATH": str(work),
            "DBT_LOG_PATH": str(work),
            "DBT_LOG_LEVEL_FILE": "none",
            "DO_NOT_TRACK": "1",
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        raise DbtError(f"dbt failed: {done.stdout.strip()[-2000:]}")
    with atomic(saved) as draft:
        shutil.copyfile(parse, draft)
