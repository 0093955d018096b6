import sys

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@home_option
def command(arguments: tuple[str, ...], home: Home) -> None:
    """Run dbt on a private copy of the live release, as in `prereq dbt build` or `prereq dbt docs generate`.

    The project is the home's dbt/ folder, with prereq's own models as a package. Nothing is published.
    """
    from prereq.core.dbt import run_in_terminal
    from prereq.publish.warehouse.workspace import prepare_live

    folder = home.step("dbt", "project")
    prepare_live(home, folder)
    click.echo(f"dbt works in {folder}", err=True)
    for tables in sorted(home.live_release().glob("collections/*")):
        if not (tables / "lake").exists():
            click.echo(f"Warning: the release lacks dbt's sources for {tables.name} until a run rebuilds it.", err=True)
    sys.exit(run_in_terminal(arguments, folder))
