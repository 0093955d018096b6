from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.cli._options import collection_option, echo_json, json_option, level_option
from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.serve.guide.records import Level


@click.command("show")
@click.argument("name")
@collection_option
@level_option
@json_option
@home_option
def command(name: str, collection: str | None, level: "Level | None", as_json: bool, home: Home) -> None:
    """Show a concept's lessons, or what a video teaches and what to watch first."""
    from prereq.serve.guide.describe import describe_item
    from prereq.serve.guide.guide import Guide

    item = Guide(home.root).item(name, collection=collection, level=level)
    if as_json:
        echo_json(item)
    else:
        click.echo("\n".join(describe_item(item)))
