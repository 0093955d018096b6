import click

from prereq.cli import home_option
from prereq.cli._options import collection_option, echo_json, json_option
from prereq.core.home import Home


@click.command("contents")
@collection_option
@json_option
@home_option
def command(collection: str | None, as_json: bool, home: Home) -> None:
    """List the grades, books and chapters, by the names that `assumes` and --known take."""
    from prereq.serve.guide.describe import describe_contents
    from prereq.serve.guide.guide import Guide

    parts = Guide(home.root).contents(collection=collection)
    if as_json:
        echo_json(parts)
    else:
        click.echo("\n".join(describe_contents(parts)) or "This collection has no books or videos.")
