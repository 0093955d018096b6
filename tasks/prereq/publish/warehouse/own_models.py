"""Builds the models in a home's `dbt/` folder, and adds them to a new release as tables.

dbt works on a copy of the release's database, so whatever a model does, the graph goes live as it was built.
"""

import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from prereq.core import dbt, manifest
from prereq.core.home import Home
from prereq.core.sql import identifier, literal
from prereq.publish.warehouse import workspace
from prereq.schema import database

MAX_SECONDS = 600
PROJECT = "dbt/"  # stands for all the models, where dbt could run none
_GONE = "Its file is gone, so its history is kept as it was. If that is meant, `prereq run --accept` drops the table."

Table = tuple[str, str]  # schema, name
Entry = dict[str, Any]  # a node of dbt's manifest

log = logging.getLogger(__name__)


class OwnModels(NamedTuple):
    broken: dict[str, str]  # why each failed. Such a model keeps its last table
    histories: list[Table]  # the tables that cannot be built again from a release


def add_own_models(home: Home, draft: Path, settings: dict[str, Any], accept: bool) -> OwnModels:
    """`accept` drops the histories whose models are gone."""
    live = manifest.live(home)
    previous = home.live_release() / workspace.DATABASE if live else None
    recorded = live.histories if live else []
    folder, outcomes, fault = home.step("dbt", "nightly"), [], None
    if workspace.own_files(home):
        log.info("Building the models in %s", home.root / "dbt")
        try:
            outcomes = _build(home, draft, previous, settings, folder)
        except (dbt.DbtError, duckdb.Error, OSError) as error:
            fault = str(error)
    with database.create_database(draft / workspace.DATABASE) as connection:
        earlier = _attach_previous(connection, previous)
        if fault:
            for table in earlier:
                _copy(connection, "previous", table)
            return OwnModels({PROJECT: fault}, recorded)
        result = _publish_all(connection, outcomes, earlier, folder) if outcomes else OwnModels({}, [])
        # A file that is away for one run must not cost years of history.
        present = {(entry["schema"], entry["alias"]) for entry, _ in outcomes if entry["resource_type"] != "test"}
        for table in sorted({*recorded, *_snapshots(connection)}.intersection(earlier) - present):
            if not accept:
                _copy(connection, "previous", table)
                result.broken[table[1]] = _GONE
                result.histories.append(table)
    (folder / workspace.DATABASE).unlink(missing_ok=True)
    return result


def _publish_all(
    connection: database.Connection, outcomes: list[tuple[Entry, str | None]], earlier: list[Table], folder: Path
) -> OwnModels:
    result = OwnModels({}, [])
    connection.execute(f"attach {literal(folder / workspace.DATABASE)} as built (read_only)")
    for entry, fault in outcomes:
        table = entry["schema"], entry["alias"]
        if fault := fault or _publish(connection, entry):
            result.broken[entry["name"]] = fault
            if table in earlier:
                _copy(connection, "previous", table)
        if entry["config"]["materialized"] in ("snapshot", "incremental"):
            result.histories.append(table)
    return result


def _snapshots(connection: database.Connection) -> list[Table]:
    """Known by dbt's own column, so that those of a release that lists no histories are kept too."""
    found = "select schema_name, table_name from duckdb_columns() where database_name = 'previous' and column_name = ?"
    return connection.execute(found, ["dbt_scd_id"]).fetchall()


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
    nodes = json.loads((folder / "target" / "manifest.json").read_bytes())
    return list(_outcomes(nodes, json.loads(results.read_bytes())["results"]))


def _outcomes(nodes: dict[str, Any], results: list[dict[str, Any]]) -> Iterator[tuple[Entry, str | None]]:
    entries = nodes["nodes"] | nodes["unit_tests"]
    own = {result["unique_id"] for result in results}
    faults: dict[str, str] = {}
    for result in results:
        entry = entries.get(result["unique_id"])
        if entry and result["status"] in ("error", "fail"):
            if entry["resource_type"] in ("test", "unit_test"):
                tested = [entry["attached_node"]] if entry.get("attached_node") else entry["depends_on"]["nodes"]
                faults |= dict.fromkeys(tested, f"Its test {entry['name']} failed: {result['message']}")
                if entry["resource_type"] == "test" and own.isdisjoint(tested):
                    yield entry, f"This test of a published table failed: {result['message']}"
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
