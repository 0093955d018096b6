"""Builds collections' tables with dbt, in a private database.

Each table is cached by the content of the sources in its own lineage. So a new verdict rebuilds only the models that
read verdicts, and the pass for the marts reuses the pass for the labels.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from prereq.core import dbt
from prereq.core.cache import file_digest, fingerprint
from prereq.core.files import atomic, link_tables, scratch
from prereq.core.home import Home
from prereq.core.lake_views import export
from prereq.core.settings.root import Settings
from prereq.core.sql import read_parquet
from prereq.schema import project
from prereq.schema.database import Connection, create_name_macros

# What training reads.
DERIVED = ("labels", "containment", "item_folds", "click_features", "concept_articles")

Files = dict[str, Path]  # by table


def variables(settings: Settings) -> dict[str, object]:
    return {"seed": settings.seed, "reach": settings.labels.reach, **settings.labels.model_dump()}


def build_release_tables(
    home: Home, settings: Settings, sources: Mapping[str, Files], outs: Mapping[str, Path]
) -> None:
    """Every mart, and the sources too, for later runs and `prereq dbt`. Those with a mart's name go in `lake/`."""
    marts = list(project.marts())
    build_tables(home, settings, marts, sources, outs)
    for name, out in outs.items():
        link_tables({table: file for table, file in sources[name].items() if table not in marts}, out)
        link_tables({table: file for table, file in sources[name].items() if table in marts}, out / "lake")


def build_tables(
    home: Home, settings: Settings, wanted: Sequence[str], sources: Mapping[str, Files], outs: Mapping[str, Path]
) -> None:
    """Write the `wanted` tables of each collection into its folder in `outs`."""
    stored = {name: _cache_files(home, files, settings) for name, files in sources.items()}
    if stale := {name: files for name, files in stored.items() if not all(_is_cached(files[t]) for t in wanted)}:
        selected, reused = _plan(wanted, list(stale.values()))
        with built(selected, [sources[name] for name in stale], settings, home.cache, reused) as connection:
            for name, files in stale.items():
                for table in selected:
                    if table in files and not files[table].exists():
                        with atomic(files[table]) as draft:
                            export(connection, table, name, draft, sort=table in project.marts())
    for name, out in outs.items():
        link_tables({table: stored[name][table] for table in wanted}, out)


@contextmanager
def built(
    selection: Sequence[str],
    sources: Sequence[Files],
    settings: Settings,
    parent: Path,
    reused: Mapping[str, Sequence[Path]] | None = None,
) -> Iterator[Connection]:
    """Build and test the selected models, and yield their database. `reused` stands in for other models."""
    with scratch(parent) as work:
        for number, files in enumerate(sources):
            link_tables(files, work / "lake" / str(number))
        with duckdb.connect(work / "warehouse.duckdb") as connection:
            create_name_macros(connection)
            for table, parts in (reused or {}).items():
                connection.execute(f"create view {table} as from {read_parquet(parts)}")
        options = ["--vars", json.dumps(variables(settings)), "--no-write-json"]
        # Unit tests check the SQL, not the data, so they are left to the project's own tests.
        tests = ["--indirect-selection", "cautious", "--exclude-resource-type", "unit_test"]
        dbt.invoke(["build", "--select", *selection, *tests, *options], work)
        # Views name their sources by paths within the working folder.
        with duckdb.connect(work / "warehouse.duckdb", read_only=True) as connection:
            connection.execute("set file_search_path = ?", [str(work)])
            yield connection


def tables_in(folders: Iterable[Path]) -> Files:
    """A later folder's table replaces an earlier one's."""
    return {file.stem: file for folder in folders for file in folder.glob("*.parquet")}


def _cache_files(home: Home, sources: Files, settings: Settings) -> Files:
    """Where the cache has, or would have, each table of one collection."""
    digests = {table: file_digest(file) for table, file in sources.items()}
    keys: dict[str, str] = {}
    files = {}
    for name, model in project.models().items():
        read = [keys[parent] for parent in model.refs] + [digests.get(table) for table in model.sources]
        keys[name] = fingerprint(name, read, variables(settings), project.digest())
        if model.group == "marts" or model.materialized == "table":
            files[name] = home.step("tables", f"{keys[name]}.parquet")
    return files


def _is_cached(file: Path) -> bool:
    try:
        os.utime(file)  # pruning goes by the last use
    except FileNotFoundError:
        return False
    return True


def _plan(wanted: Sequence[str], collections: Sequence[Files]) -> tuple[list[str], dict[str, list[Path]]]:
    """The models to run, and the cached files of the others that those read."""
    selected: list[str] = []
    reused: dict[str, list[Path]] = {}
    needed = set(wanted)
    for name, model in reversed(project.models().items()):
        if name not in needed:
            continue
        if all(name in files and _is_cached(files[name]) for files in collections):
            reused[name] = [files[name] for files in collections]
        else:
            selected.append(name)
            needed.update(model.refs)
    read = {parent for name in selected for parent in project.models()[name].refs}
    return selected, {name: files for name, files in reused.items() if name in read}
