from pathlib import Path

import click

from prereq.cli import home_option
from prereq.cli._options import open_guide
from prereq.core.home import Home
from prereq.serve.export import FORMATS


@click.command("export")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="export",
    show_default=True,
    help="The folder to write in. Each collection gets a folder inside it.",
)
@click.option("--format", "forms", type=click.Choice(FORMATS), multiple=True, help="All, unless given.")
@click.option("--collection", help="All, unless given.")
@click.option("--approved-only", is_flag=True, help="Write only the hand-outs and the cartridge, with no draft.")
@home_option
def command(out: Path, forms: tuple[str, ...], collection: str | None, approved_only: bool, home: Home) -> None:
    """Write hand-outs, a Common Cartridge, and the graph as CSV, Parquet, GraphML and a CASE package."""
    for file in open_guide(home, approved_only).export(out, forms, collection=collection):
        click.echo(file)
