from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.cli._options import collection_option, echo_json, json_option, level_option
from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.serve.guide.records import Level


@click.command("why")
@click.argument("prerequisite")
@click.argument("dependent")
@collection_option
@level_option
@json_option
@home_option
def command(
    prerequisite: str, dependent: str, collection: str | None, level: "Level | None", as_json: bool, home: Home
) -> None:
    """Show the evidence that one item comes before another."""
    from prereq.serve.guide.describe import describe_why
    from prereq.serve.guide.guide import Guide

    answer = Guide(home.root).why(prerequisite, dependent, collection=collection, level=level)
    if as_json:
        echo_json(answer)
    else:
        click.echo("\n".join(describe_why(answer)))
