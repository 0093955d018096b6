"""Builds the models in a home's `dbt/` folder, and adds them to a new release as tables.

dbt works on a copy of the release's database, so whatever a model does, the graph goes live as it was built.
"""

import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

from prereq.core import dbt
from prereq.core.home import Home
from prereq.core.sql import identifier, literal
from prereq.publish.warehouse import workspace
from prereq.schema import database

MAX_SECONDS = 600
PROJECT = "dbt/"  # stands for all the models, where dbt could run none

Table = tuple[str, str]  # schema, name
Entry = dict[str, Any]  # a node of dbt's manifest

log = logging.getLogger(__name__)


def add_own_models(home: Home, draft: Path, previous: Path | None, settings: dict[str, Any]) -> dict[str, str]:
    """Returns why each broken model failed. Such a model keeps the table that it has in the `previous` database."""
    if not workspace.own_files(home):
        return {}
    log.info("Building the models in %s", home.root / "dbt")
    folder = home.step("dbt", "nightly")
    try:
        outcomes = _build(home, draft, previous, settings, folder)
    except (dbt.DbtError, duckdb.Error, OSError) as error:
        with database.create_database(draft / workspace.DATABASE) as connection:
            for table in _attach_previous(connection, previous):
                _copy(connection, "previous", table)
        return {PROJECT: str(error)}
    broken = {}
    with database.create_database(draft / workspace.DATABASE) as connection:
        earlier = _attach_previous(connection, previous)
        connection.execute(f"attach {literal(folder / workspace.DATABASE)} as built (read_only)")
        for entry, fault in outcomes:
            table = entry["schema"], entry["alias"]
            if fault := fault or _publish(connection, entry):
                broken[entry["name"]] = fault
                if table in earlier:
                    _copy(connection, "previous", table)
    (folder / workspace.DATABASE).unlink()
    return broken


def _build(
    home: Home, draft: Path, previous: Path | None, settings: dict[str, Any], folder: Path
) -> list[tuple[Entry, str | None]]:
    """Each model with its fault, if it has one."""
    workspace.prepare(home, draft, settings, folder)
    for old in (results := folder / "target" / "run_results.json", folder / f"{workspace.DATABASE}.wal"):
        old.unlink(missing_ok=True)
    shutil.copyfile(draft / workspace.DATABASE, folder / workspace.DATABASE)
    # Incremental models and snapshots go on from their last tables.
    with duckdb.connect(folder / workspace.DATABASE) as connection:
        for table in _attach_previous(connection, previous):
            _copy(connection, "previous", table)
    try:
        dbt.run(["build", "--select", "package:this"], folder, MAX_SECONDS)
    except dbt.DbtError:
        if not results.exists():
            raise
    manifest = json.loads((folder / "target" / "manifest.json").read_bytes())
    return list(_outcomes(manifest, json.loads(results.read_bytes())["results"]))


def _outcomes(manifest: dict[str, Any], results: list[dict[str, Any]]) -> Iterator[tuple[Entry, str | None]]:
    entries = manifest["nodes"] | manifest["unit_tests"]
    faults: dict[str, str] = {}
    for result in results:
        entry = entries.get(result["unique_id"])
        if entry and result["status"] in ("error", "fail"):
            if entry["resource_type"] in ("test", "unit_test"):
                tested = [entry["attached_node"]] if entry.get("attached_node") else entry["depends_on"]["nodes"]
                faults |= dict.fromkeys(tested, f"Its test {entry['name']} failed: {result['message']}")
            else:
                faults[result["unique_id"]] = result["message"]
    for result in results:
        entry = entries.get(result["unique_id"])
        if entry and entry["resource_type"] in ("model", "seed", "snapshot"):
            skipped = "A model that it reads failed." if result["status"] == "skipped" else None
            if entry["config"]["materialized"] != "ephemeral":
                yield entry, faults.get(result["unique_id"], skipped)


def _publish(connection: database.Connection, entry: Entry) -> str | None:
    try:
        relation = _copy(connection, "built", (entry["schema"], entry["alias"]))
    except duckdb.Error as error:
        return str(error)
    columns = {name.lower() for name in connection.sql(f"from {relation}").columns}
    described = {name: column["description"] for name, column in entry["columns"].items() if name.lower() in columns}
    connection.execute(";".join(database.comments("table", relation, entry["description"], described)))
    return None


def _attach_previous(connection: database.Connection, previous: Path | None) -> list[Table]:
    """Returns the tables that own models left in it."""
    if previous is None:
        return []
    connection.execute(f"attach {literal(previous)} as previous (read_only)")
    found = connection.sql("select schema_name, table_name from duckdb_tables() where database_name = 'previous'")
    return [(schema, name) for schema, name in found.fetchall() if schema != "main" or name not in database.tables()]


def _copy(connection: database.Connection, source: str, table: Table) -> str:
    relation = ".".join(map(identifier, table))
    connection.execute(f"create schema if not exists {identifier(table[0])}")
    connection.execute(f"create table {relation} as from {source}.{relation}")
    return relation
