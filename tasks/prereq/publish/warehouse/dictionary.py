"""The data dictionary, from the comments in a release. Run as a module, it prints docs/tables.md."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

from prereq.core.home import Home
from prereq.schema.database import create_clickstream_view, create_tables
from prereq.serve.guide.queries import CONTENTS
from prereq.serve.live import Connection, fetch

_COLUMNS = """
    select column_name, lower(data_type) as data_type, comment
    from duckdb_columns() where table_name = ? and not internal order by column_index
"""


def data_dictionary(connection: Connection) -> str:
    return "\n".join(_lines(connection)) + "\n"


def _lines(connection: Connection) -> Iterator[str]:
    contents = fetch(connection, CONTENTS)
    yield "# Tables\n"
    yield "Everything in `warehouse.duckdb`. The descriptions are also in the file, as comments."
    yield "A name may change, so join and store the ids beside the names. [dbt](dbt.md) shows how to add tables."
    yield "To regenerate this page: `python -m prereq.publish.warehouse.dictionary > docs/tables.md`."
    for entry in contents:
        if entry["kind"] != "macro":
            yield f"\n## {entry['name']}\n\n{entry['kind'].capitalize()}. {_cell(entry['comment'])}\n"
            yield "| Column | Type | Meaning |\n|---|---|---|"
            for column in fetch(connection, _COLUMNS, [entry["name"]]):
                yield f"| `{column['column_name']}` | {column['data_type']} | {_cell(column['comment'])} |"
    yield "\n## Macros\n\nEach gives a table: `from learning_path('physics', 'concept', 'Work', ['Force'])`.\n"
    yield "| Macro | Gives |\n|---|---|"
    yield from (f"| `{entry['name']}` | {_cell(entry['comment'])} |" for entry in contents if entry["kind"] == "macro")


def _cell(comment: str | None) -> str:
    return " ".join((comment or "").split()).replace("|", "\\|")


def empty_release() -> Connection:
    connection = duckdb.connect()
    create_tables(connection)
    create_clickstream_view(connection, Home(Path()), [])
    return connection


if __name__ == "__main__":
    print(data_dictionary(empty_release()), end="")
