import sys

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command("sql")
@click.argument("query", required=False)
@click.option("--csv", "form", flag_value="csv", help="Print every row as CSV.")
@click.option("--json", "form", flag_value="json", help="Print every row as a line of JSON.")
@home_option
def command(query: str | None, form: str | None, home: Home) -> None:
    """Query the live release, read-only.

    Give - to read the query from standard input. With no query, list the tables, views and macros.
    """
    from prereq.serve.guide.queries import CONTENTS, print_query
    from prereq.serve.live import connect

    with connect(home) as connection:
        print_query(connection, sys.stdin.read() if query == "-" else query or CONTENTS, form or "table")
