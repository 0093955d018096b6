"""Creates the tables, views and macros of a release's database."""

import glob
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import duckdb

from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.sql import identifier, literal
from prereq.schema import project
from prereq.text.names_sql import name_macros

Connection = duckdb.DuckDBPyConnection

# No function tells a view where its file lies, but the default folder for spilling is named after the file.
_IN_A_HOME = r"^(.*)/(\.warehouse/[^/]+|releases/[^/]+|cache/migrated/[^/]+)/warehouse\.duckdb\.tmp$"
_HOME = f"nullif(regexp_extract(current_setting('temp_directory'), {literal(_IN_A_HOME)}, 1), '')"


def create_database(file: Path) -> Connection:
    """In a form that an analyst's DuckDB 1.x opens."""
    return duckdb.connect(file, config={"storage_compatibility_version": "v1.0.0"})


def create_tables(connection: Connection) -> None:
    """Create every table empty, and the views and macros over them."""
    create_name_macros(connection)
    connection.execute(";\n".join(_statements()))


def create_name_macros(connection: Connection) -> None:
    """These are made from the rules that Python matches names by."""
    for name, body in name_macros().items():
        connection.execute(f"create or replace macro {name}(typed) as {body}")


def create_clickstream_view(connection: Connection, home: Home, partitions: Sequence[Partition]) -> None:
    """It reads from the home that the database is opened in, or from this one if the file was taken elsewhere."""
    view = project.release_tables()["clickstream"]
    typed = ", ".join(f"null::{kind} as {name}" for name, (kind, _) in view.columns.items())
    root = rf"coalesce(regexp_replace({_HOME}, '[*?\[]', '[\0]', 'g'), {literal(glob.escape(str(home.root)))})"
    parts = [f"select {typed} where false"]
    for partition in partitions:
        if any(partition.folder(home).glob("*.parquet")):
            files = literal(f"/{partition.folder(home).relative_to(home.root)}/*.parquet")
            month = f"{literal(partition.wiki)}, {literal(partition.month)}"
            scan = f"read_parquet({root} || {files}, hive_partitioning = false)"
            parts.append(f"select {month}, prev, curr, type::varchar, n from {scan}")
    connection.execute(f"create or replace view clickstream as {' union all '.join(parts)}")
    connection.execute(";\n".join(_described("view", view)))


def comments(kind: str, relation: str, description: str, columns: Mapping[str, str]) -> Iterator[str]:
    yield f"comment on {kind} {relation} is {literal(description.strip())}"
    for column, text in columns.items():
        yield f"comment on column {relation}.{identifier(column)} is {literal(text.strip())}"


def tables() -> dict[str, project.Node]:
    return project.marts() | {name: table for name, table in project.release_tables().items() if name != "clickstream"}


def _statements() -> Iterator[str]:
    for name, table in tables().items():
        columns = ", ".join(f"{identifier(column)} {kind}" for column, (kind, _) in table.columns.items())
        yield f"create or replace table {name} ({columns})"
        yield from _described("table", table)
    for name, model in project.models().items():
        if model.group == "views":
            yield f"create or replace view {name} as {model.sql}"
            yield from _described("view", model)
        elif model.group == "functions":
            yield f"create or replace macro {name}({', '.join(model.parameters)}) as table {model.sql}"
            yield from _described("macro table", model)


def _described(kind: str, node: project.Node) -> Iterator[str]:
    return comments(kind, node.name, node.description, {name: text for name, (_, text) in node.columns.items()})
