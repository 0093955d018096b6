"""The dbt project as its manifest declares it. dbt is asked once for each version of the project."""

import json
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from prereq.core import bundled, dbt
from prereq.core.cache import file_digest, fingerprint
from prereq.core.files import scratch, write_text
from prereq.core.home import USER_CACHE
from prereq.text.names_sql import name_macros

FILES = ("dbt_project.yml", "profiles.yml", "models/**/*.*", "macros/**/*.*", "tests/**/*.*")
# Without this before each name, the SQL also runs in a file that is renamed or attached.
_QUALIFIER = '"warehouse".'


class Node(NamedTuple):
    """A model or a source table."""

    name: str
    group: str  # a model's folder under models/, or the name of a table's source
    materialized: str | None
    description: str
    columns: dict[str, tuple[str, str]]  # name: type, description
    parameters: list[str]
    sql: str
    refs: list[str]
    sources: list[str]


@cache
def digest() -> str:
    """Covers all that decides what dbt builds from given sources."""
    files = sorted(file for pattern in FILES for file in bundled.DBT.glob(pattern))
    contents = {file.relative_to(bundled.DBT).as_posix(): file_digest(file) for file in files}
    libraries = [version(name) for name in ("dbt-core", "dbt-duckdb", "duckdb")]
    return fingerprint(contents, name_macros(), libraries, file_digest(Path(__file__)))


@cache
def models() -> dict[str, Node]:
    """Each comes after those that it reads."""
    found = {node.name: node for node in _nodes() if node.materialized}
    order = TopologicalSorter({name: node.refs for name, node in found.items()}).static_order()
    return {name: found[name] for name in order}


def marts() -> dict[str, Node]:
    return {name: model for name, model in models().items() if model.group == "marts"}


def release_tables() -> dict[str, Node]:
    return {node.name: node for node in _nodes() if node.group == "release"}


@cache
def _nodes() -> list[Node]:
    # The manifest is mostly dbt's own macros, and slow to load, so only our part of it is kept.
    saved = USER_CACHE / "dbt" / f"{digest()}.json"
    if not saved.exists():
        with scratch(saved.parent) as work:
            dbt.invoke(
                ["compile", "--select", "resource_type:model", "--indirect-selection", "empty", "--no-populate-cache"],
                work,
            )
            manifest = json.loads((work / "manifest.json").read_bytes())
        entries = [*manifest["nodes"].values(), *manifest["sources"].values()]
        nodes = [_node(entry) for entry in entries if entry["resource_type"] in ("model", "source")]
        write_text(saved, json.dumps(sorted(nodes, key=lambda node: node[:2])))
    return [Node(*fields) for fields in json.loads(saved.read_bytes())]


def _node(entry: dict[str, Any]) -> Node:
    return Node(
        name=entry["name"],
        group=entry.get("source_name") or entry["fqn"][1],
        materialized=entry["config"].get("materialized"),
        description=entry["description"],
        columns={name: (column["data_type"], column["description"]) for name, column in entry["columns"].items()},
        parameters=entry["config"].get("parameters", []),
        sql=entry.get("compiled_code", "").replace(_QUALIFIER, ""),
        refs=sorted({ref["name"] for ref in entry.get("refs", [])}),
        sources=sorted({table for _, table in entry.get("sources", [])}),
    )
