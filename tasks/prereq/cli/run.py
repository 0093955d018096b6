import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@home_option
def command(home: Home) -> None:
    """Bring the warehouse up to date, once, with no server."""
    from prereq.orchestration.foreground import run_once

    if not run_once(home):
        raise click.ClickException(f"The run failed. Airflow's log is {home.cache / 'airflow.log'}.")
