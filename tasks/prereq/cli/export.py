from pathlib import Path

import click

from prereq.cli import home_option
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.serve.guide.options import check_outside

_FORMATS = ("csv", "parquet", "graphml", "case")


@click.command("export")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="export",
    show_default=True,
    help="The folder to write in. Each collection gets a folder inside it.",
)
@click.option(
    "--format", "forms", type=click.Choice(_FORMATS), multiple=True, default=_FORMATS, help="All, unless given."
)
@click.option("--collection", help="All, unless given.")
@home_option
def command(out: Path, forms: tuple[str, ...], collection: str | None, home: Home) -> None:
    """Write the graph as CSV, Parquet, GraphML and a CASE package."""
    from prereq.serve.export.folder import export_collection
    from prereq.serve.guide.lookup import find_collection, list_collections
    from prereq.serve.live import connect

    with connect(home) as connection:
        for name in [find_collection(connection, collection)] if collection else list_collections(connection):
            check_outside(home, out / name)
            try:
                for file in export_collection(connection, name, forms, out / name):
                    click.echo(file)
            except OSError as error:
                raise UserError(f"Cannot write in {out}: {error}") from error
