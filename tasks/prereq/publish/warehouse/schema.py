"""The published tables. Marts are declared once, in dbt's YAML; the rest in release_tables.yml."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import jinja2
import yaml

from prereq.core import bundled
from prereq.core.sql import literal, read_parquet

_HERE = Path(__file__).parent
_MODELS = bundled.DBT / "models"
Table = dict[str, Any]


@cache
def marts() -> dict[str, Table]:
    return _declared(sorted(_MODELS.glob("marts/*.yml")))


def create_tables(connection: duckdb.DuckDBPyConnection) -> None:
    """Create every table empty, and the views and macros over them."""
    for name, table in (marts() | _declared([_HERE / "release_tables.yml"])).items():
        columns = ", ".join(f'"{column["name"]}" {column["data_type"]}' for column in table["columns"])
        connection.execute(f"create table {name} ({columns})")
        _comment(connection, "table", table)
    for script in sorted(_HERE.glob("views/*.sql")):
        connection.execute(script.read_text(encoding="utf-8"))


def create_clickstream_view(connection: duckdb.DuckDBPyConnection, months: dict[tuple[str, str], list[Path]]) -> None:
    """`months` gives the Parquet files of each wiki and month."""
    (view,) = _declared([_HERE / "clickstream_view.yml"]).values()
    typed = ", ".join(f"null::{column['data_type']} as {column['name']}" for column in view["columns"])
    parts = [f"select {typed} where false"] + [
        f"select {literal(wiki)}, {literal(month)}, prev, curr, type::varchar, n from {read_parquet(files)}"
        for (wiki, month), files in months.items()
        if files
    ]
    connection.execute(f"create view clickstream as {' union all '.join(parts)}")
    _comment(connection, "view", view)


def _comment(connection: duckdb.DuckDBPyConnection, kind: str, table: Table) -> None:
    targets = {f"{kind} {table['name']}": table} | {
        f'column {table["name"]}."{column["name"]}"': column for column in table["columns"]
    }
    for target, declared in targets.items():
        text = jinja2.Template(declared["description"]).render(doc=_docs().__getitem__)
        connection.execute(f"comment on {target} is {literal(text.strip())}")


def _declared(files: list[Path]) -> dict[str, Table]:
    documents = [yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files]
    return {table["name"]: table for document in documents for table in document.get("models", [])}


@cache
def _docs() -> dict[str, str]:
    text = "".join(file.read_text(encoding="utf-8") for file in _MODELS.rglob("*.md"))
    return dict(re.findall(r"{% docs (\w+) %}\s*(.*?)\s*{% enddocs %}", text, re.DOTALL))
