from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.cli._options import collection_option, echo_json, json_option, level_option
from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.serve.guide.records import Level


@click.command("search")
@click.argument("text")
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=20, show_default=True, help="How many to show.")
@collection_option
@level_option
@json_option
@home_option
def command(text: str, limit: int, collection: str | None, level: "Level | None", as_json: bool, home: Home) -> None:
    """Find concepts and the passages that explain them, from a name, a phrase or a whole question."""
    from prereq.serve.guide.describe import full_title
    from prereq.serve.guide.guide import Guide

    items = Guide(home.root).search(text, collection=collection, level=level, limit=limit)
    if as_json:
        echo_json(items)
        return
    for item in items:
        click.echo(f"{item.level:8}  {full_title(item)}")
        for line in filter(None, (item.passage.place, item.passage.url, item.passage.excerpt) if item.passage else ()):
            click.echo(f"{'':12}{line}")
    if not items:
        click.echo("Nothing matches.")
