import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.option("--accept", is_flag=True, help="Publish what would be held back as a likely accident.")
@home_option
def command(accept: bool, home: Home) -> None:
    """Bring the warehouse up to date, once, with no server."""
    from prereq.orchestration.foreground import run_once

    if not run_once(home, accept):
        raise click.ClickException(
            f"The run failed, for the causes above. Airflow's log is {home.cache / 'airflow.log'}."
        )
